"""Pig: roll as often as you dare. A 1 loses what the turn has won."""

from dataclasses import dataclass, replace
from random import Random

from domain.kit import Chance, Command, Event, Game, Message, SeatName, msg

GOAL = 100


@dataclass(frozen=True)
class Pig:
    banked: tuple[int, ...]  # by seat
    seat: int = 0
    pot: int = 0  # won in this turn, and not yet safe
    die: int = 0


class Roll(Command, type="roll"):
    pass


class Bank(Command, type="bank"):
    pass


class Rolled(Event, game="pig", name="rolled"):
    die: int


class Banked(Event, game="pig", name="banked"):
    points: int


def to_move(pig: Pig) -> int | None:
    return None if max(pig.banked) >= GOAL else pig.seat


def moves(pig: Pig) -> list[Command]:
    return [Roll(), Bank()] if pig.pot else [Roll()]


def decide(pig: Pig, command: Command, chance: Chance) -> list[Event]:
    return [Rolled(*chance.roll(1)) if isinstance(command, Roll) else Banked(pig.pot)]


def evolve(pig: Pig, event: Event) -> Pig:
    passed = replace(pig, seat=(pig.seat + 1) % len(pig.banked), pot=0)
    match event:
        case Rolled(1):
            return replace(passed, die=1)
        case Rolled(die):
            return replace(pig, pot=pig.pot + die, die=die)
        case Banked(points):
            banked = (n + points * (seat == pig.seat) for seat, n in enumerate(pig.banked))
            return replace(passed, banked=tuple(banked))
    return pig


def picture(pig: Pig, language: str) -> str:
    corners, sides = [(-1, -1), (1, 1), (-1, 1), (1, -1)], [(-1, 0), (1, 0)]
    pips = [*corners, *sides][: pig.die // 2 * 2] + [(0, 0)] * (pig.die % 2)
    dots = "".join(f'<circle cx="{150 + 32 * x}" cy="{100 + 32 * y}" r="11"/>' for x, y in pips)
    words = f"この手番: {pig.pot}" if language == "ja" else f"This turn: {pig.pot}"
    return f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 240" role="img"
      aria-label="{words}" font-family="sans-serif">
      <rect width="300" height="240" rx="16" fill="#1c6b3c"/>
      <rect x="90" y="40" width="120" height="120" rx="18" fill="#fff"/>{dots}
      <text x="150" y="208" text-anchor="middle" font-size="26" fill="#fff">{words}</text>
    </svg>"""


# All that follows, but for the last statement, could be left out.


def tell(event: Event, player: SeatName) -> Message | None:
    match event:
        case Rolled(1):
            return msg("{player} rolled a 1, and lost the turn.", player=player)
        case Rolled(die):
            return msg("{player} rolled a {die}.", player=player, die=die)
        case Banked(points):
            return msg("{player} banked {points}.", player=player, points=points)
    return None


def bank_at_twenty(pig: Pig, random: Random) -> Command:
    return Bank() if pig.pot >= min(20, GOAL - pig.banked[pig.seat]) else Roll()


HOW_TO_PLAY = "Roll as often as you like, then bank the sum. A 1 loses it, and ends your turn."
JAPANESE = {
    "Pig": "ピッグ",
    "Push your luck to 100.": "運を試して100点を目指します。",
    HOW_TO_PLAY: "好きなだけ振り、合計を得点にします。1が出ると合計を失い、手番が終わります。",
    "Roll": "振る",
    "Bank": "得点にする",
    "{player} rolled a 1, and lost the turn.": "{player}は1を出し、手番を失いました。",
    "{player} rolled a {die}.": "{player}は{die}を出しました。",
    "{player} banked {points}.": "{player}は{points}点を得点にしました。",
}

PIG = Game(
    name="pig",
    seats=range(2, 7),
    commands=[Roll, Bank],
    begin=lambda seats: Pig((0,) * seats),
    to_move=to_move,
    moves=moves,
    decide=decide,
    evolve=evolve,
    scores=lambda pig: pig.banked,
    picture=picture,
    # These have defaults.
    blurb=msg("Push your luck to 100."),
    how_to_play=[msg(HOW_TO_PLAY)],
    tell=tell,
    bots={"medium": bank_at_twenty},
    translations={"ja": JAPANESE},
)
