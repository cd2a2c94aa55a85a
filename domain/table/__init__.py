"""A table is what every game shares: seats, the start, turns, resigning and the result."""
