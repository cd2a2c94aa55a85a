"""Kannō no Jōran is a three-sided wargame. Its march is published; the rest is house rules."""
