"""This feature keeps the tracks and scenarios that players make."""
