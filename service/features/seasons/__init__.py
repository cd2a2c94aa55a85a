"""A season adds up several tournaments by their final ranks."""
