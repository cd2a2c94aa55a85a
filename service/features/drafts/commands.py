from dataclasses import dataclass
from typing import Annotated

import msgspec

from domain.messages import Refusal
from domain.table.commands import read_command
from domain.table.decider import moved_on
from domain.table.judging import acting_seat, require_active
from domain.table.orders import require_legal
from domain.table.state import Table
from projections.views import about
from service.features.drafts.store import Draft, DraftStore
from service.features.games.requests import CommandList, SeatNumber, by_field
from service.features.games.store import Tables
from service.http.requests import Positive, Request

# Each new draft has this many others checked, so spent ones go faster than they can pile up.
CHECKED_AT_ONCE = 3
LARGEST_DRAFT = 16 * 1024  # It is measured in bytes of JSON.


class NewDraftRequest(Request):
    commands: CommandList
    play: Annotated[bool, about("Play it when my turn comes, if it does what I meant.")] = False
    seat: Annotated[SeatNumber, about("Which seat it is for, if I have several.")] = None
    expected_version: Annotated[
        Positive | None, about("The version that I planned on. The latest, by default.")
    ] = None


@dataclass
class DraftCommands:
    _store: DraftStore
    _tables: Tables

    def check(self, game: str, table: Table, player: str, asked: NewDraftRequest) -> Draft:
        require_active(table)
        given = by_field(asked.commands).items()
        commands = [read_command(table.rules, each, at).as_json() for at, each in given]
        named = asked.play or asked.seat is not None
        seat = acting_seat(table, player, asked.seat) if named else None
        draft = Draft(asked.expected_version or table.version, commands, seat, asked.play)
        if draft.is_spent(table, player) or not self._was_shown(game, table, draft.version):
            raise moved_on(table)
        if len(msgspec.json.encode(draft)) > LARGEST_DRAFT:
            raise Refusal("too_large", "A draft may take {most} KiB.", most=LARGEST_DRAFT // 1024)
        if order := draft.order_of(player):
            is_latest = draft.version == table.version
            require_legal(table if is_latest else self._tables.at(game, draft.version), order)
        return draft

    def save(self, game: str, player: str, draft: Draft) -> bool:
        """Keep a draft, and say whether it was played at once."""
        drafts = self._store.of(player)
        for other in () if drafts.get(game) else drafts.sample(CHECKED_AT_ONCE):
            old, played = drafts.get(other), self._tables.find(other)
            if old and (not played or old.is_spent(played, player)):
                drafts.drop(other)
        self._store.put(player, game, draft)
        if not (draft.play and draft.is_spent(self._tables.load(game), player)):
            return False
        # Another tab, or the order that this one was to replace, may have taken the turn instead.
        causes = (entry.cause for entry in self._tables.entries(game, draft.version) if entry.cause)
        given = [each.command for each in causes if each.seat == draft.seat and each.standing_order]
        if given != draft.commands:
            raise moved_on(self._tables.load(game))
        return True

    def _was_shown(self, game: str, table: Table, version: int) -> bool:
        """Say whether the game ever stood at a version, which it does only between commands."""
        if version >= table.version:
            return version == table.version
        [following] = self._tables.entries(game, version, 1)
        return following.cause is not None
