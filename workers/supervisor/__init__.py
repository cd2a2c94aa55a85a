"""Running the parts as processes on one machine."""
