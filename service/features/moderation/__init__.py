"""Players report abuse, moderators act on it, and a log records what they did."""
