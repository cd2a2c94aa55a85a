"""A player can download their data or erase it. This also carries out what follows a ban."""
