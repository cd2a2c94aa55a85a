"""This feature exports, imports and forks games."""
