"""Views as a reader sees them, with names, dates and sentences filled in."""
