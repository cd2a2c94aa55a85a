"""The rules are pure: they have no Flask, Redis, clock, or randomness of their own."""
