"""Looking back through a game."""
