"""Bots playing a board many times, as a job."""
