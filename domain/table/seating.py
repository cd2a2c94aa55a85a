"""Seating takes a game from an empty table to its first move."""

from dataclasses import replace
from random import Random
from typing import Any

from domain.catalogue import GAMES
from domain.chance import Chance, RandomChance
from domain.events import Event, Json, plain
from domain.kit.game import LEVELS, AnyGame
from domain.kit.workshop import OwnBoard
from domain.messages import Refusal, invalid, msg, not_one_of
from domain.play.judging import start
from domain.play.schemas import board_options, options_of, usual_terrain
from domain.play.state import new_play
from domain.schemas import load
from domain.table import commands as c
from domain.table import events as e
from domain.table.state import Table, setting_of

MOST_CHALLENGES = 30  # This is for one game, and includes those that were withdrawn.


def agree_terms(
    game: str,
    options: Json,
    seats: int | None,
    at_least: int = 1,
    board: OwnBoard | None = None,
    **terms: Any,
) -> e.GameCreated:
    """Settle what will be played, with today's rules. `board` is the one that `options` names."""
    rules = GAMES[game]
    rules.require_installed()
    options = load(options_of(rules), options, "options")
    if board:
        options = {key: value for key, value in options.items() if key not in board_options(rules)}
        options |= {"board": board.id, "board_revision": board.revision}
        terms |= {"rated": False} | ({"visibility": "private"} if board.private else {})
    elif "board" in options:
        assert rules.workshop
        if not (built_in := rules.workshop.built_in.get(options.pop("board"))):
            raise no_such_board()
        options |= built_in.options
    if not board:
        options.pop("board_revision", None)
    if seats is None:
        allowed = rules.modes[options["mode"]].seats
        seats = next((each for each in allowed if each >= at_least), allowed[-1])
    terrain = board.data if board else usual_terrain(rules, options)
    return checked(e.GameCreated(game, rules.revision, options, seats, terrain, **terms))


def no_such_board() -> Refusal:
    return invalid("options.board", msg("There is no such board for this game."))


def board_of(rules: AnyGame, options: Json) -> str | None:
    """Return the id of a game's board, a player's or a built-in one."""
    built_in = rules.workshop.built_in.items() if rules.workshop else ()
    found = (name for name, board in built_in if board.options.items() <= options.items())
    return options.get("board") or next(found, None)


def on_own_terrain(terms: e.GameCreated) -> bool:
    """Say whether the track or map is a player's or came with a record, and so is not built in."""
    rules = GAMES[terms.game]
    if "board" in terms.options or (rules.workshop and not board_of(rules, terms.options)):
        return True
    return bool(plain(usual_terrain(rules, terms.options)) != plain(terms.terrain))


def checked(terms: e.GameCreated) -> e.GameCreated:
    rules = GAMES[terms.game]
    allowed = rules.modes[terms.options["mode"]].seats
    if terms.seats not in allowed:
        raise not_one_of("seats", allowed)
    if terms.position is not None:
        if not (given := rules.position and rules.position.given):
            raise invalid("position", msg("This game can’t start from a given position."))
        terms = replace(terms, position=load(given, terms.position, "position"))
    # A trial start is thrown away, so that a bad set-up is refused now and not at the last join.
    start(new_play(rules, setting_of(terms)), RandomChance(Random(0)))
    return terms


def decide(table: Table, command: c.Seating, chance: Chance) -> list[Event]:
    match command:
        case c.Join(player):
            return join(table, player, chance)
        case c.AddBot(level):
            return add_bot(table, level, chance)
        case c.Cancel():
            return cancel(table)
    rule = {c.Leave: leave, c.Hold: hold, c.Decline: decline, c.Release: release}[type(command)]
    return rule(table, command.player)


def join(table: Table, player: str, chance: Chance) -> list[Event]:
    if table.seats_of(player) and not (table.terms.hot_seat and table.status == "open"):
        return []
    if table.kept and not table.open_seats and player not in table.held:
        raise Refusal("not_a_player", "The seats in this game are reserved.")
    return [e.SeatTaken(_lowest_free_seat(table), player), *_start_if_last(table, chance)]


def add_bot(table: Table, level: str, chance: Chance) -> list[Event]:
    if level not in LEVELS:
        raise not_one_of("level", LEVELS)
    return [e.BotSeated(_lowest_free_seat(table), level), *_start_if_last(table, chance)]


def leave(table: Table, player: str) -> list[Event]:
    if not table.seats_of(player):
        raise Refusal("not_a_player", "You have no seat in this game.")
    cancelled = cancel(table)
    return cancelled if player == table.terms.host else [e.SeatLeft(table.seats_of(player)[0])]


def hold(table: Table, player: str) -> list[Event]:
    if player in table.invited or table.seats_of(player):
        return []
    _lowest_free_seat(table)
    if not table.open_seats and player not in table.kept:
        raise Refusal("game_full", "The seats in this game are reserved.")
    if table.challenges >= MOST_CHALLENGES:
        raise Refusal("too_many_challenges", "This game has had too many challenges. Open another.")
    return [e.SeatHeld(player)]


def decline(table: Table, player: str) -> list[Event]:
    if player not in table.kept:
        raise Refusal("not_a_player", "No seat is kept for you in this game.")
    return [e.SeatDeclined(player)] if player in table.invited else []


def release(table: Table, player: str) -> list[Event]:
    if table.seats_of(player):
        raise Refusal("already_accepted", "They have taken their seat meanwhile.")
    return [e.SeatReleased(player)] if player in table.kept else []


def cancel(table: Table) -> list[Event]:
    if table.status == "active":
        raise Refusal("already_started", "The game has started. You can resign instead.")
    if table.status != "open":
        raise Refusal("game_over", "The game is over.")
    return [e.GameCancelled()]


def _lowest_free_seat(table: Table) -> int:
    if table.status == "cancelled":
        raise Refusal("game_over", "This game was cancelled.")
    for number, seat in enumerate(table.seats):
        if seat.free:
            return number
    raise Refusal("game_full", "Every seat in this game is taken.")


def _start_if_last(table: Table, chance: Chance) -> list[Event]:
    if sum(seat.free for seat in table.seats) > 1:
        return []
    terms, events = table.terms, list[Event]()
    if terms.shuffle_seats:
        events.append(e.SeatsDrawn(chance.draw(range(terms.seats), terms.seats)))
    return [*events, e.GameStarted(), *start(table.play, chance)]
