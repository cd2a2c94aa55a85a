"""Records: a game as one file, and how one that comes from outside is checked."""
