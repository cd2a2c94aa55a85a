"""This feature opens, plays and reads games."""
