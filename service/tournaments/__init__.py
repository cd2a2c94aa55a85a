"""Running tournaments: the desk that takes commands, and the flow to and from their games."""
