"""This feature keeps a player's private draft of their next turn."""
