"""Players, their names, passwords and tokens."""
