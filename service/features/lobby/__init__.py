"""This feature lists games: the lobby's, the archive's and each player's."""
