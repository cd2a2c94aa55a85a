"""Exporting, importing and forking games."""
