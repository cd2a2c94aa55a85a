"""The outside world: Redis, HTTP and the pages."""
