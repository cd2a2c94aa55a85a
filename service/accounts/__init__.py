"""Players' names, passwords and tokens. They live outside the streams, so they can be erased."""
