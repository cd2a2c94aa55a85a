"""Streams, the repository, the outbox and stored views. It knows no game."""
