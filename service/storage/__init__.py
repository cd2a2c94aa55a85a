"""Storage connects to Redis, batches its commands and lays out its keys."""
