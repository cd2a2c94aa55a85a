"""Spokes, a velodrome race."""
