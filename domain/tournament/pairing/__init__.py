"""Who sits with whom. Pure: chance is passed in, and the draw is recorded as an event."""
