"""Notices tell players about their games and tournaments, by mail, webhook and Web Push."""
