"""A player's board keeps its name and data outside its stream, so that they can be erased."""
