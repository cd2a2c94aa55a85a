"""Holidays and outages: the times when game clocks stand still."""
