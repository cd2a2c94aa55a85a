"""Reports over the games that have been played here."""
