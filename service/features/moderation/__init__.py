"""Players' reports, what moderators do about them, and the log of that."""
