"""The installed games, by what a test may ask of them. The examples are installed for tests."""

from domain.catalogue import BUILT_IN, GAMES

OUR_GAMES = [name for name in GAMES if name in BUILT_IN]
EXAMPLES = ["hex", "goofspiel", "liars_dice"]
FOR_THREE = [name for name, rules in GAMES.items() if 3 in rules.seats]
FOR_THREE_IN_TURN = [name for name in FOR_THREE if not GAMES[name].movers]
OPEN = [name for name, rules in GAMES.items() if not rules.has_secrets]
