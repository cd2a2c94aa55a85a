"""This package is the `velodrome` command."""
