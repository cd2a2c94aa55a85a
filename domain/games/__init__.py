"""Each built-in game is one folder, and imports only `domain.kit`, as any package does."""
