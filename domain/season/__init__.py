"""Seasons: tournaments, added up by final rank."""
