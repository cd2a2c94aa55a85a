"""The `velodrome` command."""
