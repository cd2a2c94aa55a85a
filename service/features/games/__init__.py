"""Opening, playing and reading games."""
