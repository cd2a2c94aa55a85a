"""Tournaments: the aggregate, pairing and scoring."""
