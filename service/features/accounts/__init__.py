"""This feature keeps players' accounts, with their names, passwords and tokens."""
