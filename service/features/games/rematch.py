"""A rematch seats the same people again. Everybody who asks arrives at the same new game."""

from dataclasses import dataclass
from itertools import count

from domain.events import Json
from domain.messages import Refusal
from domain.table import commands as c
from domain.table.compound import Open, Sit
from domain.table.events import GameCreated
from domain.table.judging import acting_seat
from domain.table.seating import agree_terms, checked, on_own_terrain
from domain.table.state import Table
from service.eventstore.idempotency import Caller
from service.features.games.challenges import Challenges
from service.features.games.commands import GameCommands
from service.features.games.queries import GameQueries
from service.features.games.quota import GameQuota
from service.features.games.store import Tables
from service.runtime.signer import Signer


@dataclass
class RematchQueries:
    _tables: Tables
    _signer: Signer

    def find(self, game: str) -> tuple[str, Table | None]:
        """Return the rematch's id, and its table if it is opened. A cancelled one is skipped."""
        for attempt in count():
            again = self._signer.sign("rematch", game, str(attempt))
            table = self._tables.find(again)
            if not table or table.status != "cancelled":
                break
        return again, table

    def state(self, game: str, player: str) -> str | None:
        """Return "invited" or "joined" if the player is either in the rematch, and else None."""
        _, table = self.find(game)
        if table and table.seats_of(player):
            return "joined"
        return "invited" if table and player in table.invited else None


@dataclass
class Rematches:
    _commands: GameCommands
    _games: GameQueries
    _rematches: RematchQueries
    _challenges: Challenges
    _quota: GameQuota

    def join(self, game: str, caller: Caller) -> tuple[str, Table]:
        again, opened = self._rematches.find(game)
        self._quota.require_room(caller, again)
        old = self._games.table(game, caller.id)
        acting_seat(old, caller.id)
        if old.status != "finished":
            raise Refusal("not_finished", "The game is not over yet.")
        if not opened:
            players = sorted({seat.player for seat in old.seats if seat.player})
            others = self._challenges.again(caller.id, players)
            kept = (seat for seat in old.seats if seat.player in (None, caller.id))
            occupants = [c.Join(caller.id) if s.player else c.AddBot(str(s.bot)) for s in kept]
            with self._challenges.counted(caller.id, others):
                terms = _terms(game, old, caller.id, others)
                self._commands.handle(again, Open(terms, occupants), caller)
        return again, self._commands.handle(again, Sit(invited=True), caller)


def _terms(game: str, old: Table, host: str, others: list[str]) -> GameCreated:
    before = old.terms
    same: Json = {
        "host": host,
        "hot_seat": before.hot_seat,
        "visibility": before.visibility,
        "shuffle_seats": not before.hot_seat,
        "position": before.position,
        "clock": before.clock,
        "guests": tuple(sorted([host, *others])),
        "rated": before.rated,
    }
    if not ("board" in before.options or (before.forked_from and on_own_terrain(before))):
        return agree_terms(before.game, before.options, before.seats, **same)
    # A fork's terrain may have come from an import, so its rematch is marked as a fork too.
    same |= {"forked_from": (game, 1)} if before.forked_from else {}
    board = old.rules.as_new(before.options), before.seats, before.terrain
    return checked(GameCreated(before.game, old.rules.revision, *board, **same))
