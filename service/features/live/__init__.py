"""The event stream that an open game page follows."""
