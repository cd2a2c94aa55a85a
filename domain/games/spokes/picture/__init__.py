"""These modules draw the track, the bikes and their wheels."""
