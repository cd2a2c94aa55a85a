"""A player's board. Its name and its data are kept outside its stream, so they can be erased."""
