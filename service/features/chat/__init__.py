"""Chat at a table, and muting."""
