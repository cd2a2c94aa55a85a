"""Redis: the connection, batching and keys."""
