"""Tournaments: entrants, rounds, results and announcements."""
