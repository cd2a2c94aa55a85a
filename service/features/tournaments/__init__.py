"""This feature runs tournaments: their entrants, rounds, results and announcements."""
