"""A record is a game as one file. One that comes from outside is read and checked here."""
