"""This feature keeps holidays and outages, during which games' clocks stand still."""
