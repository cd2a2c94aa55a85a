"""What every game shares: seats, the start, turns, resigning and the result."""
