"""This feature serves event streams: one for each game's page, and one for each player."""
