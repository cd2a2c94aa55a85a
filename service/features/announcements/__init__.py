"""A tournament or a game posts its news to a webhook: as signed JSON, or to a chat channel."""
