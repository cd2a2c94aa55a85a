"""Liar's Dice: bid on everybody's dice while seeing only your own, or call the last bid a lie."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from domain import kit
from domain.kit import Command, Event, Game, Option, SeatName, msg, rank, svg

FACES = range(1, 7)


@dataclass(frozen=True)
class Cups:
    counts: tuple[int, ...]  # Each seat has this many dice.
    dice: dict[int, tuple[int, ...]]  # By seat, as far as they are known.
    seat: int = 0
    bid: tuple[int, int, int] | None = None  # It has a count, a face and its bidder.
    out: tuple[int, ...] = ()


class Bid(Command, type="bid"):
    count: int
    face: int


class Call(Command, type="call"):
    pass


class DiceRolled(Event, game="liars_dice", name="dice_rolled"):
    seat: int
    dice: tuple[int, ...]

    def seen_by(self) -> set[int]:
        return {self.seat}


class BidMade(Event, game="liars_dice", name="bid_made"):
    count: int
    face: int


class BidCalled(Event, game="liars_dice", name="bid_called"):
    face: int
    dice: tuple[tuple[int, ...], ...]  # The cups are lifted.
    loser: int


def roll(cups: Cups, chance: kit.Chance) -> Iterator[Event]:
    for seat, count in enumerate(cups.counts):
        if count and not result(cups):
            yield DiceRolled(seat, tuple(sorted(chance.roll(count))))


@cache
def bids(dice: int) -> list[Bid]:
    """List every bid on so many dice, lowest first."""
    return [Bid(count, face) for count in range(1, dice + 1) for face in FACES]


def moves(cups: Cups) -> list[Command]:
    every = bids(sum(cups.counts))
    return [Call(), *every[6 * (cups.bid[0] - 1) + cups.bid[1] :]] if cups.bid else every


def decide(cups: Cups, move: Command, chance: kit.Chance) -> list[Event]:
    if isinstance(move, Bid):
        return [BidMade(move.count, move.face)]
    count, face, bidder = cups.bid
    dice = tuple(cups.dice.get(seat, ()) for seat in range(len(cups.counts)))
    true = sum(cup.count(face) for cup in dice) >= count
    called = BidCalled(face, dice, cups.seat if true else bidder)
    return [called, *roll(evolve(cups, called), chance)]


def evolve(cups: Cups, event: Event) -> Cups:
    match event:
        case DiceRolled(seat, dice):
            return replace(cups, dice=cups.dice | {seat: dice})
        case BidMade(count, face):
            seat = first_from(cups.seat + 1, cups.counts)
            return replace(cups, bid=(count, face, cups.seat), seat=seat)
        case BidCalled(loser=loser):
            counts = tuple(count - (seat == loser) for seat, count in enumerate(cups.counts))
            out = cups.out if counts[loser] else (*cups.out, loser)
            return Cups(counts, {}, first_from(loser, counts), None, out)


def first_from(seat: int, counts: tuple[int, ...]) -> int:
    return next(n % len(counts) for n in range(seat, seat + len(counts)) if counts[n % len(counts)])


def result(cups: Cups) -> kit.Result | None:
    if len(cups.out) < len(cups.counts) - 1:
        return None
    return rank(dict.fromkeys(range(len(cups.counts)), 0), cups.out, "last_with_dice")


def guess(cups: Cups, seat: int, random: Random) -> Cups:
    dice = {each: tuple(random.choices(FACES, k=count)) for each, count in enumerate(cups.counts)}
    return replace(cups, dice=dice | cups.dice)


def picture(cups: Cups, onlooker: kit.Onlooker) -> str:
    parts, top = [], 44 + 34 * len(cups.counts)
    for seat, count in enumerate(cups.counts):
        parts.append(svg.text(onlooker.say(SeatName(seat)), (10, 29 + 34 * seat), 15))
        for n, die in enumerate(cups.dice.get(seat) or [None] * count):
            parts.append(svg.die(die, (204 + 33 * n, 24 + 34 * seat), 30))
    if cups.bid:
        bid = tell(BidMade(*cups.bid[:2]), SeatName(cups.bid[2]))
        parts.append(svg.text(onlooker.say(bid), (10, top - 10), 17, "#ffd447"))
    for face in FACES if onlooker.seat == cups.seat and not result(cups) else ():
        parts.append(svg.die(face, (58 * face - 23, top + 30), 50, data_tap=f"face={face}"))
    return svg.cloth(360, top + 66, onlooker.say(LIARS_DICE.title), *parts)


def tell(event: Event, player: SeatName) -> kit.Message | None:
    match event:
        case DiceRolled(seat, dice):
            return msg("{player} rolled {dice}.", player=SeatName(seat), dice=dice)
        case BidMade(count, face):
            return msg("{player} bid {count} × {face}s.", player=player, count=count, face=face)
        case BidCalled(face, dice, loser):
            count, cups = sum(dice, ()).count(face), ["".join(map(str, cup)) for cup in dice if cup]
            return msg(CALLED, who=player, cups=cups, count=count, face=face, loser=SeatName(loser))
    return None


CALLED = "{who} called. The cups held {cups}: {count} × {face}s. {loser} lost a die."
PROMPT = "To bid, tap a face, and then say how many."
HOW_TO_PLAY = (
    "Bid that all the cups hold at least so many of one face: more than the last bid, or as many "
    "of a higher face. Or call the last bid a lie. Whoever was wrong loses a die, and opens next."
)
JAPANESE = {
    "Liar’s Dice": "ライアーズダイス",
    "Bluff about dice that only you can see.": "自分だけに見えるダイスで、はったりをかけます。",
    HOW_TO_PLAY: "ある目が全員で何個以上あるかを宣言します。前より多い個数か、同数で大きい目にし"
    "ます。前の宣言をうそだとも言えます。外した人はダイスを1個失い、次に始めます。",
    PROMPT: "宣言するには、目をタップしてから個数を選びます。",
    "Dice each": "1人のダイスの数",
    "{player} rolled {dice}.": "{player}の出目は{dice}です。",
    "{count} × {face}s": "{face}が{count}個",
    "Liar!": "うそだ！",
    "{player} bid {count} × {face}s.": "{player}は「{face}が{count}個」と宣言しました。",
    CALLED: "{who}が「うそだ」。出目は{cups}で、{face}は{count}個。{loser}が1個失いました。",
    "Only one player has dice left.": "ダイスが残っているのは1人だけです。",
}

LIARS_DICE = Game(
    name="liars_dice",
    seats=range(2, 7),
    commands=[Bid, Call],
    options={"dice": Option(msg("Dice each"), range(1, 6), 5)},
    begin_with=lambda setting: Cups((setting.options["dice"],) * setting.seats, {}),
    set_up=lambda cups, setting, chance: roll(cups, chance),
    to_move=lambda cups: None if result(cups) else cups.seat,
    moves=moves,
    decide=decide,
    evolve=evolve,
    scores=lambda cups: cups.counts,
    result=result,
    eliminated=lambda cups: cups.out,
    mid_turn=lambda cups: False,  # A call ends a turn, though the caller may open the next round.
    suppose_turn=lambda cups, seat: replace(cups, seat=seat),
    endings={"last_with_dice": msg("Only one player has dice left.")},
    guess=guess,
    picture_for=picture,
    title=msg("Liar’s Dice"),
    blurb=msg("Bluff about dice that only you can see."),
    how_to_play=[msg(HOW_TO_PLAY)],
    score_title=msg("Dice each"),
    prompt=lambda cups, seat: msg(PROMPT),
    label=lambda move: msg("{count} × {face}s", **vars(move)) if move != Call() else msg("Liar!"),
    tell=tell,
    translations={"ja": JAPANESE},
)
