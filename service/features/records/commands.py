from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated

from domain.declarations import schema_of
from domain.log import Cause, Entry, by_command
from domain.messages import Refusal, invalid, msg, not_found
from domain.record.fault import bad_file, uncaused
from domain.record.file import Record
from domain.schemas import load
from domain.table import commands as c
from domain.table import events as e
from domain.table.audience import require_no_secrets
from domain.table.compound import DeleteImport, Fork, Import
from domain.table.state import Table, replay
from domain.table.variation import Variation, checked
from projections.listings import my_past
from projections.record import open_record
from projections.views import about
from service.eventstore.follow_ups import Difference
from service.eventstore.idempotency import Caller
from service.features.accounts import names
from service.features.accounts.commands import AccountCommands
from service.features.accounts.queries import PlayerQueries
from service.features.coaching.store import AidStore
from service.features.games.commands import GameCommands
from service.features.games.fair_play import FairPlay
from service.features.games.log import ever_seated
from service.features.games.queries import GameQueries
from service.features.games.store import Tables
from service.features.studies.commands import StudyCommands
from service.features.studies.requests import StudyContents
from service.http.requests import BotLevel, InviteRequest, Version
from service.runtime.signer import Signer
from service.runtime.threads import run_in_thread


class ForkRequest(InviteRequest):
    version: Annotated[Version | None, about("The latest version, by default.")] = None
    bots: Annotated[dict[str, BotLevel], about("Bot levels by seat.")] = field(default_factory=dict)


_NAMING = e.SeatTaken | e.SeatSubstituted | e.SeatHeld | e.SeatDeclined | e.SeatReleased


@dataclass(frozen=True)
class RecordCommands:
    _tables: Tables
    _games: GameCommands
    _queries: GameQueries
    _fair_play: FairPlay
    _accounts: AccountCommands
    _players: PlayerQueries
    _aids: AidStore
    _studies: StudyCommands
    _signer: Signer

    def import_game(self, caller: Caller, file: bytes) -> tuple[str, Table]:
        """Store the game, and then any study. Both are judged first, and a repeat finishes both."""
        game, (record, verified) = caller.new_id(), run_in_thread(lambda: open_record(file))
        entries, guests = _as_guests(record, game, verified)
        store_study = record.study is not None and self._study_in(record, verified, game, caller)

        def keep_names() -> None:
            for guest in guests:
                self._accounts.add_guest(*guest)

        table = self._games.handle(game, Import(entries), caller, keep=keep_names)
        if store_study:
            store_study()
        return game, table

    def imports_of(self, player: str) -> Iterator[Difference]:
        """Yield an erased player's imports, which are to be deleted with the names in them."""
        for game, overview in self._queries.all_of(player, my_past).items():
            if overview.imported:
                yield from self._games.outstanding(game, DeleteImport(), Caller(player))

    def names_in_deleted(self, game: str) -> Iterator[Difference]:
        deleted = any(overview.deleted for overview in self._queries.overviews([game]).values())
        if deleted and (guests := self._players.names(ever_seated(self._tables.entries(game)))):
            mend = partial(self._accounts.forget_guests, guests)
            yield Difference(Tables.stream(game), "is deleted, but keeps its names", mend)

    def fork(self, source: str, caller: Caller, body: ForkRequest) -> tuple[str, Table]:
        table, bots = self._queries.table(source, caller.id, body.invite), body.bots
        require_no_secrets(table)
        version = table.version if body.version is None else body.version
        if version > table.version:
            raise not_found()
        seats = [str(seat) for seat in range(len(table.seats))]
        if not set(bots) < set(seats):
            refusal = invalid("bots", msg("Name seats of this game, and leave one for yourself."))
            raise refusal.worded_for_pages(msg("Leave a seat for yourself."))
        occupants = [c.AddBot(bots[seat]) if seat in bots else c.Join(caller.id) for seat in seats]
        entries, old = self._tables.entries(source, 0, table.version), table.terms
        ends = (command[-1].version for _, command in by_command(entries))
        start = max((end for end in ends if end <= version), default=0)
        if bots:
            self._fair_play.require_free_to_fork(source, table, start)
        terms = e.GameCreated(
            *(old.game, old.revision, old.options, old.seats, old.terrain),
            host=caller.id,
            hot_seat=True,
            visibility="private" if table.hidden else old.visibility,
            position=old.position,
            forked_from=(source, start),
        )
        game = caller.new_id()
        forked = self._games.handle(game, Fork(terms, entries, start, occupants), caller)
        self._aids.note(table, caller.id, "forks", game)
        return game, forked

    def _study_in(
        self, record: Record, verified: bool, game: str, caller: Caller
    ) -> Callable[[], None]:
        """Judge a record's study. Under older rules only the form of its moves can be checked."""
        table = replay(None, record.entries)

        def check(variation: Variation) -> Variation:
            if verified:
                return run_in_thread(partial(checked, record.entries, variation))
            start = checked(record.entries, Variation(variation.version)).version
            moves = tuple(each.as_json() for each in c.read_moves(table.rules, variation.commands))
            return Variation(start, moves, variation.rolls)

        study = self._signer.sign("study", game)
        try:
            if table.status != "finished":
                raise Refusal("not_finished", "The game is not over yet.")
            contents = load(schema_of(StudyContents), record.study, "study")
            return self._studies.prepare(study, caller, game, contents, check)
        except Refusal as refusal:
            if refusal.code == "too_many_studies":
                raise
            reason = msg("Its study can’t be read. {reason}", reason=refusal.reason)
            raise bad_file(reason).worded_for_pages(reason) from None


def _as_guests(
    record: Record, game: str, verified: bool
) -> tuple[list[Entry], list[tuple[str, str, str]]]:
    """Give the record's players new ids, which lead to their names and to no account here.

    Return the entries, and each guest's id, name and id in the record.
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
            event = replace(event, guests=held, host=guest(event.host), forked_from=None)
            event = replace(event, daily=None, imported="verified" if verified else "unverified")
        if cause:
            names_one = "player" in cause.command and cause.seat is None  # A move's is the game's.
            named = {"player": guest(cause.command["player"])} if names_one else {}
            command, by = cause.command | named, guest(cause.by)
            cause = Cause(command, by, cause.seat, standing_order=cause.standing_order)
        entries.append(Entry(entry.version, entry.at, event, cause))
    known = sorted(ever_seated(record.entries) & record.players.keys())[:50]
    try:
        called = {old: names.tidy(record.players[old], "players") for old in known}
    except Refusal as refusal:
        raise bad_file(refusal.reason) from None
    return entries, [(guests[old], name, old) for old, name in called.items()]
