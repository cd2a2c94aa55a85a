"""Decide who sits with whom. Chance is passed in, and the caller records the draw as an event."""
