"""These modules draw the map and the armies on it."""
