"""Everything that can't be rebuilt, in one file."""
