"""This feature gives short lessons, which need no account and store nothing."""
