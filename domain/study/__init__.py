"""A study is a finished game with its author's comments and variations."""
