"""This feature offers hints, reviews and the daily solo."""
