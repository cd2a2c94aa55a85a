"""Playing and reading games, and what goes on around a table."""
