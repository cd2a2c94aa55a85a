"""This feature backs up and restores the store, and rebuilds or verifies the views."""
