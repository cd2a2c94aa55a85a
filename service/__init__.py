"""The service holds all that touches the outside world: Redis, HTTP and the pages."""
