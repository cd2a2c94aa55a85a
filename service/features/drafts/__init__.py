"""This feature keeps a player's private draft of their next turn, and plays it if asked to."""
