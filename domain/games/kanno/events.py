"""These events record what happens in a war."""

from typing import Literal

from msgspec import Struct

from domain.kit import Event

Dice = tuple[int, ...]


class Unit(Struct, frozen=True):
    id: str
    side: str
    kind: Literal["general", "band"]
    area: str
    skill: int = 0  # A band's skill is 0.
    moved: bool = False


class Attack(Struct, frozen=True):
    side: str
    target: str
    dice: Dice


class ArmiesArrayed(Event, game="kanno", name="armies_arrayed", prefixed=False):
    units: tuple[Unit, ...]
    control: dict[str, str]


class PhaseJoined(Event, game="kanno", name="phase_joined", prefixed=False):
    """The war starts from a given position, part of the way through a phase."""

    turn: int
    phase: int
    order: tuple[str, ...]
    to_move: str
    marches_left: dict[str, int]
    marched_this_go: bool


class ScoreGiven(Event, game="kanno", name="score_given", prefixed=False):
    """The given position has a score from earlier turns."""

    score: dict[str, int]


class TurnBegan(Event, game="kanno", name="turn_began", prefixed=False):
    turn: int
    order: tuple[str, ...]
    tie_breaks: tuple[Dice, ...]  # Each holds a die for every side, in the order of the seats.


class PhaseBegan(Event, game="kanno", name="phase_began", prefixed=False):
    phase: int
    marches: int


class GoBegan(Event, game="kanno", name="go_began", prefixed=False):
    side: str


class StackMarched(Event, game="kanno", name="stack_marched", prefixed=False):
    side: str
    generals: tuple[str, ...]
    bands: tuple[str, ...]
    origin: str
    to: str


class SidePassed(Event, game="kanno", name="side_passed", prefixed=False):
    side: str
    out: bool  # A side that passes without having marched on this go is out of the phase.


class SideHalted(Event, game="kanno", name="side_halted", prefixed=False):
    """A side has no legal march, and is put out of the phase without being asked."""

    side: str


class BattleFought(Event, game="kanno", name="battle_fought", prefixed=False):
    area: str
    attacks: tuple[Attack, ...]
    fallen: tuple[Unit, ...]


class SideRetreated(Event, game="kanno", name="side_retreated", prefixed=False):
    side: str
    origin: str
    to: str


class ControlChanged(Event, game="kanno", name="control_changed", prefixed=False):
    area: str
    side: str


class PointsScored(Event, game="kanno", name="points_scored", prefixed=False):
    """Each side adds the points that it holds to its score. Final scoring has no such event."""

    points: dict[str, int]
    score: dict[str, int]


class BandsMustered(Event, game="kanno", name="bands_mustered", prefixed=False):
    side: str
    bands: tuple[Unit, ...]


class SideAbandoned(Event, game="kanno", name="side_abandoned", prefixed=False):
    side: str


class WarEnded(Event, game="kanno", name="war_ended", prefixed=False):
    pass
