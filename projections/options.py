"""Put the options that were chosen for a game into words."""

from domain.events import Json
from domain.kit.game import AnyGame
from domain.messages import Message, msg
from domain.play.schemas import board_options


def chosen_options(rules: AnyGame, options: Json) -> list[Message | int]:
    """Word each option that is known. A built-in board's title stands alone."""
    told, options = list[Message | int](), rules.as_stored(options)
    for name, option in rules.options.items():
        for title in (
            words for value, words in option.titles.items() if value == options.get(name)
        ):
            alone = name in board_options(rules)
            told.append(
                title if alone else msg("{option}: {value}", option=option.title, value=title)
            )
    return told
