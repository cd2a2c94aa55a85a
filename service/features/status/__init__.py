"""The status says how the service is doing, and whether it needs its host."""
