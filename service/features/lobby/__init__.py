"""Lists of games: the lobby, the archive, a profile's and my own."""
