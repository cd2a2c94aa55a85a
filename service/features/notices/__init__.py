"""Telling players of their games, by mail and webhook."""
