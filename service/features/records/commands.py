"""Importing, deleting and forking games."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import msgspec

from domain.log import Cause, Entry, by_command, numbered
from domain.messages import Refusal, invalid, msg, not_found
from domain.record.fault import bad_file, uncaused
from domain.record.file import Record
from domain.table import commands as c
from domain.table import events as e
from domain.table.fork import fork
from domain.table.state import Table
from projections.record import open_record
from service.eventstore.idempotency import Caller
from service.eventstore.streams import Streams
from service.features.accounts import names
from service.features.accounts.commands import AccountCommands
from service.features.coaching.store import AidStore
from service.features.games.commands import GameCommands
from service.features.games.store import game_stream
from service.features.records.queries import ever_seated
from service.runtime.clock import Now
from service.runtime.threads import run_in_thread

_NAMING = e.SeatTaken | e.SeatSubstituted | e.SeatHeld | e.SeatDeclined | e.SeatReleased


def not_the_importer() -> Refusal:
    return Refusal("not_an_admin", "Only an imported game can be deleted, by whoever imported it.")


@dataclass(frozen=True)
class RecordCommands:
    _streams: Streams
    _games: GameCommands
    _accounts: AccountCommands
    _aids: AidStore
    _now: Now

    def import_game(self, caller: Caller, file: bytes) -> tuple[str, Table]:
        game = caller.new_id()

        def decide(table: Table | None) -> list[Entry]:
            if table:
                return []
            record, verified = run_in_thread(lambda: open_record(file))
            entries, guests = _as_guests(record, game, verified)
            for guest in guests:
                self._accounts.add_guest(*guest)
            cause = Cause({"type": "create"}, caller.id)
            return [msgspec.structs.replace(entries[0], cause=cause), *entries[1:]]

        return game, self._games.tables.execute(game_stream(game), decide, caller.idempotency)

    def delete(self, game: str, player: str | None) -> None:
        """Delete an imported game, for its importer or, with no player, for the host."""
        stream = game_stream(game)

        def decide(table: Table | None) -> list[Entry]:
            if not table:
                raise not_found()
            if not table.terms.imported or player not in (None, table.creator):
                raise not_the_importer()
            # The names go first, so that a crash leaves a game that can be deleted again.
            self._accounts.forget_guests(ever_seated(self._streams.read(stream)))
            events = [] if table.deleted else [e.GameDeleted()]
            return numbered(Cause({"type": "delete"}, player), events, table.version, self._now())

        self._games.tables.execute(stream, decide)

    def fork(
        self,
        source: str,
        caller: Caller,
        version: int | None,
        bots: Mapping[str, str],
        invite: str | None,
    ) -> tuple[str, Table]:
        table = self._games.load(source, caller.id, invite)
        version = table.version if version is None else version
        if version > table.version:
            raise not_found()
        seats = [str(seat) for seat in range(len(table.seats))]
        if not set(bots) < set(seats):
            refusal = invalid("bots", msg("Name seats of this game, and leave one for yourself."))
            raise refusal.worded_for_pages(msg("Leave a seat for yourself."))
        occupants = [c.AddBot(bots[seat]) if seat in bots else c.Join(caller.id) for seat in seats]
        entries, old = self._streams.read(game_stream(source), 0, table.version), table.terms
        ends = (command[-1].version for _, command in by_command(entries))
        start = max((end for end in ends if end <= version), default=0)
        if bots:
            self._games.fair_play.require_free_to_fork(source, table, start)
        terms = e.GameCreated(
            *(old.game, old.revision, old.options, old.seats, old.terrain),
            host=caller.id,
            hot_seat=True,
            visibility="private" if table.hidden else old.visibility,
            position=old.position,
            forked_from=(source, start),
        )
        game = caller.new_id()
        forked = self._games.open(
            game, terms, lambda uow: fork(uow, entries, start, occupants), caller.idempotency
        )
        self._aids.note(table, caller.id, "forks", game)
        return game, forked


def _as_guests(
    record: Record, game: str, verified: bool
) -> tuple[list[Entry], list[tuple[str, str, str]]]:
    """Give the record's players new ids, which lead to their names and to no account here.

    Returns the entries, and each guest's id, name and id in the record.
    """
    guests: dict[str, str] = {}

    def guest(player: object) -> str | None:
        return None if player is None else guests.setdefault(str(player), f"{game}-{len(guests)}")

    entries = []
    for entry in record.entries:
        event, cause = entry.event, entry.cause
        if isinstance(event, _NAMING):
            event = replace(event, player=str(guest(event.player)))
        if isinstance(event, e.SeatSubstituted):
            event = replace(event, was=guest(event.was))
        if isinstance(event, e.GameDeleted):
            raise uncaused(entry.version)
        if isinstance(event, e.GameCreated):
            held = event.guests and tuple(str(guest(each)) for each in event.guests)
            alone = replace(event, guests=held, forked_from=None, daily=None)
            event = replace(
                alone, host=guest(event.host), imported="verified" if verified else "unverified"
            )
        if cause:
            named = {"player": guest(cause.command["player"])} if "player" in cause.command else {}
            cause = Cause(cause.command | named, guest(cause.by), cause.seat)
        entries.append(Entry(entry.version, entry.at, event, cause))
    try:
        known = sorted(ever_seated(record.entries) & record.players.keys())[:50]
        return entries, [
            (guests[old], names.tidy(record.players[old], "players"), old) for old in known
        ]
    except Refusal as refusal:
        raise bad_file(refusal.reason) from None
