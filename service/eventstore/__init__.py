"""The event store holds streams, the outbox and stored views. It knows no game."""
