"""Tracks and scenarios that players make."""
