"""These are the rules of tournaments: the decider, pairing and scoring."""
