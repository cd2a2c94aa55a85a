"""Given what has happened, when a command is given, then it has these events or this refusal."""

from dataclasses import dataclass, replace
from random import Random

import pytest

from domain.chance import RandomChance
from domain.decider import Context, Decider
from domain.messages import Refusal
from domain.table.compound import Create as CreateGame
from domain.table.compound import GiveCommands, Sit
from domain.table.decider import TABLE, TableLookups
from domain.table.seating import agree_terms
from domain.tournament import commands as c
from domain.tournament.codes import Codes
from domain.tournament.decider import TOURNAMENT, TournamentLookups
from domain.tournament.entry import Newcomer
from domain.tournament.founding import found
from domain.tournament.verdicts import Outcome
from projections.conformance.playing import legal_moves

ADMIN = "admin"
SWISS = {"type": "swiss", "rounds": 3, "table_size": 4}


@dataclass(frozen=True)
class Story:
    decider: Decider
    by: str | None = None  # This player gives a command, unless another is named.
    entries: tuple = ()
    last: tuple = ()  # These are the last command's events.
    state: object = None

    def when(self, command, by=...):
        context = Context(self.by if by is ... else by, 0, self._lookups(command))
        before = self.state or self.decider.initial
        new = self.decider.entries(before, len(self.entries), command, context)
        state = self.decider.evolve(before, new) if new else before
        events = tuple(each.event for each in new)
        return replace(self, entries=(*self.entries, *new), last=events, state=state)

    def given(self, *commands, by=...):
        for command in commands:
            self = self.when(command, by)  # noqa: PLW0642
        return self

    def then(self, *events):
        assert self.last == events
        return self

    def refuses(self, command, by=...):
        """Return the code with which the command is refused."""
        with pytest.raises(Refusal) as caught:
            self.when(command, by)
        return caught.value.code

    def _lookups(self, command):
        if self.decider is TABLE:
            return TableLookups(RandomChance(Random(1)), {})
        if self.decider is TOURNAMENT:
            version = getattr(command, "seen_version", None) or len(self.entries)
            seen = (
                TOURNAMENT.evolve(None, self.entries[:version]) if self.entries[version:] else None
            )
            return TournamentLookups(Codes("cup", lambda *parts: "-".join(parts)), Random(1), seen)
        return None


def a_tournament(entrants=0, format=SWISS, play="in_person", **terms):
    """Its entrants' ids are "1", "2" and so on. Online, those are their players' ids too."""
    created = found(ADMIN, "spokes", {}, play, name="Club cup", format=format, **terms)
    ids = [str(n) for n in range(1, entrants + 1)]
    field = [Newcomer(n, *((n, None) if play == "online" else (None, n))) for n in ids]
    return Story(TOURNAMENT, ADMIN).given(c.Create(created), c.Enter(field))


def result(story, round_, table, places, **why):
    entrants = story.state.heat(round_, table).entrants
    return c.RuleOnResult(round_, table, Outcome(dict(zip(entrants, places, strict=True))), **why)


def played(story, number):
    """Draw and play a round in which the earlier entrant always beats the later."""
    story = story.when(c.Draw(number))
    for table, heat in enumerate(story.state.round(number).heats, start=1):
        order = sorted(heat.entrants, key=int)
        story = story.when(
            result(story, number, table, [order.index(e) + 1 for e in heat.entrants])
        )
    return story


def a_game(host, *guests, seats=None, game="spokes", **terms):
    opened = CreateGame(agree_terms(game, {}, seats or 1 + len(guests), host=host, **terms))
    story = Story(TABLE, host).when(opened)
    for guest in guests:
        story = story.when(Sit(), guest)
    return story


def says(story, kind):
    return GiveCommands(story.state.version, {"command": {"type": kind}})


def moved(story, times):
    """Have whoever is waited for make a legal move, so many times."""
    for _ in range(times):
        table = story.state
        move = {"command": legal_moves(table)[0]}
        story = story.when(
            GiveCommands(table.version, move), table.seats[table.waiting_for[0]].player
        )
    return story
