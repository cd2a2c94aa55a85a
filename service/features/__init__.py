"""A folder for each feature. pyproject.toml lists their order: each uses only those below it."""
