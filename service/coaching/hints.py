"""What the hard bot would do in a player's place."""

from random import Random
from typing import NamedTuple

from domain.events import Json
from domain.messages import Refusal
from domain.table.commands import Resign
from domain.table.play import acting_seat, require_active, require_in_play
from domain.table.state import Table
from service.aside import aside
from service.wiring import Velodrome

KEEP_SECONDS = 86_400


class Hint(NamedTuple):
    table: Table
    seat: int
    command: Json


def hint(velodrome: Velodrome, game: str, player: str) -> Hint:
    table = velodrome.games.load(game, player)
    seat = acting_seat(table, player)
    if _against_people(table, player) or _mirrors_a_live_game(velodrome, table, player):
        raise Refusal("no_hints", "There are no hints in a game against other people.")
    require_active(table)
    require_in_play(table, seat)
    if seat not in table.waiting_for:
        raise Refusal("not_your_turn", "It is not your turn.")
    cache, name = velodrome.store.cache, f"hint:{game}:{table.version}"
    if not (command := cache.get(name)):
        chosen = aside(lambda: table.rules.bots["hard"](table.play, Random()))
        command = (chosen or Resign()).as_json()
        cache.put(name, command, KEEP_SECONDS)
    velodrome.aids.note(table, player, "hints", str(table.version))
    return Hint(table, seat, command)


def _against_people(table: Table, player: str) -> bool:
    return any(other.player not in (None, player) for other in table.seats)


def _mirrors_a_live_game(velodrome: Velodrome, table: Table, player: str) -> bool:
    """A hint in a fork would be a hint in the player's own game that it came from."""
    source: Table | None = table
    while source and source.terms.forked_from:
        source = velodrome.games.find(source.terms.forked_from[0])
    live = source and source.status == "active" and source.seats_of(player)
    return bool(source and live and _against_people(source, player))
