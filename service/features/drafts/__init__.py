"""A private draft of my next turn."""
