"""Short lessons. They need no account, and nothing of them is stored."""
