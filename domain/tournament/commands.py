"""These commands can be given to a tournament. `decider.py` says who may give each.

A `reason` is shown in the public audit trail. A `seen_version` is the version that the sender was
looking at, so that what others have changed since is not undone.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY
from typing import NamedTuple

from domain.events import Command, Json
from domain.tournament.entry import Newcomer
from domain.tournament.events import SeededBy, TournamentCreated
from domain.tournament.verdicts import Outcome


class Change(Command, type="change"):
    """This is the base of the commands that can carry a reason and a seen version."""

    _: KW_ONLY
    reason: str | None = None
    seen_version: int | None = None


class Create(Command, type="create", unlogged=("created",)):
    created: TournamentCreated


class ChangeTerms(Change, type="change_terms", unlogged=("changes",)):
    changes: Json


class Finish(Change, type="finish"):
    pass


class Delete(Command, type="delete"):
    pass


class AddAdmin(Change, type="add_admin"):
    player: str


class RemoveAdmin(Command, type="remove_admin"):
    player: str


class Enter(Change, type="enter", unlogged=("newcomers",)):
    newcomers: Sequence[Newcomer]


class EnterOneself(Change, type="enter", unlogged=("newcomer", "invite")):
    newcomer: Newcomer
    invite: str | None = None


class Renaming(NamedTuple):
    member: int | None
    name_key: str | None
    differs: bool  # The names are kept outside the log, so the sender compares them.


class ChangeEntrant(Change, type="change_entrant", unlogged=("changes", "renaming")):
    entrant: str
    changes: Json
    renaming: Renaming | None = None
    new_external_id: bool = False  # The ids are kept outside the log, so the sender compares them.


class Seed(Change, type="seed", unlogged=("figures",)):
    """Seed everybody by a figure, the highest first, or by lot."""

    by: SeededBy
    figures: Mapping[str, float]
    season: str | None = None


class CheckIn(Change, type="check_in"):
    entrant: str


class Confirm(Command, type="confirm"):
    entrant: str


class Drop(Change, type="drop"):
    entrant: str


class Disqualify(Change, type="disqualify"):
    entrant: str


class Admit(Change, type="admit"):
    entrant: str


class Substitute(Change, type="substitute", unlogged=("newcomer",)):
    entrant: str
    newcomer: Newcomer
    member: int | None = None


class KeepApart(Change, type="keep_apart", unlogged=("pairs",)):
    pairs: Sequence[Sequence[str]]


class SendMessage(Command, type="send_message"):
    message: str


class Claim(Command, type="claim", unlogged=("code",)):
    """A player says that an entry is theirs. Unless they have its code, it waits for an admin."""

    entrant: str
    member: int
    code: str | None = None
    as_admin: bool = False


class UndoClaim(Change, type="undo_claim"):
    entrant: str
    member: int


class ApproveClaim(Command, type="approve_claim"):
    player: str


class RefuseClaim(Command, type="refuse_claim"):
    player: str


class Draw(Command, type="draw"):
    number: int
    publish: bool = True


class StartOnTime(Command, type="start"):
    pass


class Reseat(Change, type="reseat", unlogged=("tables", "byes")):
    number: int
    tables: Sequence[Sequence[str]]
    byes: Sequence[str]


class Publish(Change, type="publish"):
    number: int


class Discard(Change, type="discard"):
    number: int


class ChangeClocks(Change, type="change_clocks"):
    table: int | None
    extend: int
    paused: bool | None


class RuleOnResult(Change, type="report"):
    number: int
    table: int
    outcome: Outcome


class ReportPlaces(Command, type="report_places", unlogged=("code",)):
    number: int
    table: int
    outcome: Outcome
    code: str | None = None


class TakeResult(Command, type="take_result"):
    number: int
    table: int
    game: str
    places: tuple[int, ...]
    idle: Sequence[int] = ()
    scores: Sequence[int | None] = ()


class Withdraw(Command, type="withdraw"):
    """A banned or erased player is dropped, and stops being an admin unless they are the last."""

    player: str


class Hide(Command, type="hide"):
    hidden: bool


class Strike(Command, type="strike"):
    struck: bool


class Remove(Command, type="remove"):
    """A moderator hides, ends and blanks the tournament. Its events stay, for the ratings."""
