"""This feature shows a game's earlier positions, its pictures, and the archive."""
