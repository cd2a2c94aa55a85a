"""This feature keeps players' comments and variations on finished games."""
