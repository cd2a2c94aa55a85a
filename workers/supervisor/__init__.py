"""This package runs the server's parts as processes on one machine."""
