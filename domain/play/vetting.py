"""Find the mistakes in a game's declaration, so that a faulty package is never offered."""

import re
from collections.abc import Iterator

from domain.declarations import command_schemas
from domain.kit.game import LEVELS, AnyGame
from domain.kit.parts import Option

_TWINS = {
    "begin": "begin_with",
    "to_move": "movers",
    "moves": "moves_of",
    "decide": "decide_for",
    "picture": "picture_for",
}
_TAKEN_TYPES = {
    *("resign", "reclaim", "time_out", "hidden"),
    *("request_takeback", "agree_takeback", "decline_takeback"),
}
_TAKEN_OPTIONS = {"mode", "board", "board_revision"}


def vet(game: AnyGame) -> None:
    """Raise a ValueError that names the first mistake."""
    for mistake in _mistakes(game):
        raise ValueError(mistake)
    for command in game.commands:
        try:
            command_schemas(command)
        except TypeError as error:
            raise ValueError(f"in {command.__name__}, {error}") from None


def _mistakes(game: AnyGame) -> Iterator[str]:
    if not re.fullmatch("[a-z][a-z0-9_]{0,31}", game.name):
        yield "a game's name is up to 32 small letters, digits and underscores"
    for simple, fuller in _TWINS.items():
        if bool(getattr(game, simple)) == bool(getattr(game, fuller)):
            yield f"give either {simple} or {fuller}"
    if game.movers and (game.moves or game.decide or game.bots or game.expert or game.choices):
        yield "a game with movers needs moves_of and decide_for, and any bots in bots_for"
    if not (game.scores or game.result) or (game.retire and not game.result):
        yield "give scores or result, and result if you give retire"
    if unknown := {*game.bots, *game.bots_for} - {*LEVELS}:
        yield f"a bot is easy, medium, hard or expert, not {min(unknown)}"
    if taken := {each.type for each in game.commands} & _TAKEN_TYPES:
        yield f"every table has a command {min(taken)}, so give yours another type"
    if game.sides and len(game.sides) < max(game.seats):
        yield "name a side for every seat"
    if game.options and not game.begin_with:
        yield "a game with options needs begin_with"
    for name, option in game.options.items():
        if name in _TAKEN_OPTIONS or not _is_sound(option):
            yield f"the option {name} needs a name of its own, and a default among its values"
    if game.has_secrets:
        yield from _ways_to_leak(game)
    elif game.guess:
        yield "it has guess, but no secret: none of its events has a seen_by"


def _is_sound(option: Option) -> bool:
    known = option.default in option.values and option.unset in (None, *option.values)
    return known and getattr(option.values, "step", 1) == 1


def _ways_to_leak(game: AnyGame) -> Iterator[str]:
    if not game.guess and not {"medium", "hard"} <= {*game.bots, *game.bots_for}:
        yield "a game with secrets needs guess, for the bots that search"
    if game.coach.forecaster:
        yield "a forecaster can't weigh a move by what one seat knows of a game with secrets"
    if game.judges_moves or game.luck or (game.position and game.position.given):
        yield "judges_moves, luck and a given position would each give a game's secrets away"
