"""Carry out a side's command, and all that follows from it until a side must choose again."""

from collections.abc import Iterator

from domain.games.kanno import combat, settlement
from domain.games.kanno import events as e
from domain.games.kanno.commands import March
from domain.games.kanno.march import can_march, march
from domain.games.kanno.sides import SIDES
from domain.games.kanno.war import MARCHES, PHASES, TURNS, War, evolve
from domain.kit import Chance, Command, Event


def decide(war: War, seat: int, command: Command, chance: Chance) -> Iterator[Event]:
    return Play(war, chance).obey(SIDES[seat], command)


def retire(war: War, seat: int) -> list[Event]:
    return [e.SideAbandoned(SIDES[seat])]


def suppose_turn(war: War, seat: int) -> War:
    """Return the war as if it were this seat's go. A side that is out gets a fresh phase."""
    side = SIDES[seat]
    if not war.marches_left[side]:
        war = evolve(war, e.PhaseBegan(war.phase, MARCHES))
    return evolve(war, e.GoBegan(side))


class Play:
    """A play yields events one by one, and applies each to its war before deciding the next."""

    def __init__(self, war: War, chance: Chance) -> None:
        self.war, self._chance = war, chance

    def happen(self, *events: Event) -> Iterator[Event]:
        for event in events:
            self.war = evolve(self.war, event)
            yield event

    def obey(self, side: str, command: Command) -> Iterator[Event]:
        if isinstance(command, March):
            yield from self.happen(march(self.war, side, command))
            yield from self.carry_on(side)
        else:
            yield from self.happen(e.SidePassed(side, out=not self.war.marched_this_go))
            yield from self.next_go(after=side)

    def begin_turn(self, turn: int) -> Iterator[Event]:
        yield from self.happen(settlement.begin_turn(self.war, turn, self._chance))
        yield from self._begin_phase(1)

    def carry_on(self, side: str) -> Iterator[Event]:
        """Leave the go with the side if it can still march, and otherwise pass the go on."""
        yield from self._halt_if_stuck(side)
        if not self.war.marches_left[side]:
            yield from self.next_go(after=side)

    def next_go(self, after: str) -> Iterator[Event]:
        order = self.war.order
        cut = order.index(after) + 1
        for side in order[cut:] + order[:cut]:
            yield from self._halt_if_stuck(side)
            if self.war.marches_left[side]:
                yield from self.happen(e.GoBegan(side))
                return
        yield from self._end_phase()

    def _halt_if_stuck(self, side: str) -> Iterator[Event]:
        if self.war.marches_left[side] and not can_march(self.war, side):
            yield from self.happen(e.SideHalted(side))

    def _begin_phase(self, phase: int) -> Iterator[Event]:
        yield from self.happen(e.PhaseBegan(phase, MARCHES))
        yield from self.next_go(after=self.war.order[-1])

    def _end_phase(self) -> Iterator[Event]:
        yield from self._combat()
        if self.war.phase < PHASES:
            yield from self._begin_phase(self.war.phase + 1)
            return
        yield from self.happen(*settlement.changes_of_control(self.war))
        yield from self.happen(*settlement.scoring(self.war))
        for side in self.war.order:
            yield from self.happen(*settlement.muster(self.war, side))
        if self.war.turn < TURNS:
            yield from self.begin_turn(self.war.turn + 1)
        else:
            yield from self.happen(e.WarEnded())

    def _combat(self) -> Iterator[Event]:
        for area in sorted(self.war.contested()):
            yield from self.happen(combat.battle(self.war, area, self._chance))
            for side in combat.beaten(self.war, area):
                yield from self.happen(*combat.retreat(self.war, side, area))
