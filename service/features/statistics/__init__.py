"""Statistics are reports over the games that have been played here."""
