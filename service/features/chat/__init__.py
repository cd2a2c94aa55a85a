"""This feature lets players chat at a table, and mute one another."""
