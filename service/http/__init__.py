"""What every request passes through, whether it is for the API or for a page."""
