"""Kannō no Jōran, a three-sided wargame. The march is published; the rest is house rules."""
