"""Hints, reviews and the daily solo."""
