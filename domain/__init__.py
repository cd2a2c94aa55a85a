"""The rules. Pure: no Flask, Redis, clock, or randomness of its own."""
