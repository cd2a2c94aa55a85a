"""Playing again with the same people. Everybody who asks arrives at the same new game."""

from itertools import count

from domain.events import Json
from domain.messages import Refusal
from domain.table import commands as c
from domain.table.events import GameCreated
from domain.table.play import acting_seat
from domain.table.seating import agree_terms, checked, on_own_terrain
from domain.table.state import Table
from domain.table.unit_of_work import UnitOfWork
from service.caller import Caller
from service.play.games import Games
from service.seal import Seal


def rematch(games: Games, seal: Seal, game: str, caller: Caller) -> tuple[str, Table]:
    old = games.load(game, caller.player)
    acting_seat(old, caller.player)
    if old.status != "finished":
        raise Refusal("not_finished", "The game is not over yet.")
    again, _ = find_rematch(games, seal, game)
    terms = _terms(game, old, caller.player)

    def seat_host_and_bots(uow: UnitOfWork) -> None:
        for seat in old.seats:
            if seat.player == caller.player:
                uow.execute(c.Join(caller.player), caller.player)
            elif seat.bot and not seat.player:
                uow.execute(c.AddBot(seat.bot), caller.player)

    games.open(again, terms, seat_host_and_bots, caller.receipt)
    return again, games.join(again, caller, games.invite(again))


def find_rematch(games: Games, seal: Seal, game: str) -> tuple[str, Table | None]:
    """The rematch's id, and its table if somebody has opened it. A cancelled one is passed over."""
    for attempt in count():
        again = seal("rematch", game, str(attempt))
        table = games.find(again)
        if not table or table.status != "cancelled":
            break
    return again, table


def rematch_state(games: Games, seal: Seal, game: str, player: str) -> str | None:
    """Whether the player is "invited" to a rematch, or has "joined" it."""
    if table := find_rematch(games, seal, game)[1]:
        return "joined" if table.seats_of(player) else "invited"
    return None


def _terms(game: str, old: Table, host: str) -> GameCreated:
    before = old.terms
    same: Json = {
        "host": host,
        "hot_seat": before.hot_seat,
        "visibility": before.visibility,
        "shuffle_seats": not before.hot_seat,
        "position": before.position,
        "clock": before.clock,
        "guests": tuple(sorted({seat.player for seat in old.seats if seat.player})),
    }
    if not (before.forked_from and on_own_terrain(before)):
        return agree_terms(before.game, before.options, before.seats, **same)
    # The board may be rigged, so this is a fork too, from before the start.
    board = before.options, before.seats, before.terrain
    return checked(
        GameCreated(before.game, old.rules.revision, *board, forked_from=(game, 1), **same)
    )
