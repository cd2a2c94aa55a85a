"""Event streams: the one that an open game page follows, and each player's own."""
