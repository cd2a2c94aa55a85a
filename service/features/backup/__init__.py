"""Backup and restore, and rebuilding or verifying the views."""
