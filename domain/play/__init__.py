"""These modules run a `Game`: they keep its state and its secrets, and fill in its defaults."""
