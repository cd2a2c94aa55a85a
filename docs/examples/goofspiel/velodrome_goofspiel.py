"""Goofspiel: everybody bids a card for each prize, at once and in secret."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from domain import kit
from domain.kit import Command, Event, Game, Option, SeatName, msg, svg


@dataclass(frozen=True)
class Auction:
    hands: tuple[tuple[int, ...], ...]  # A card leaves its hand when it is shown.
    prizes: tuple[int, ...]  # These are still to come.
    shuffled: bool
    points: tuple[int, ...]
    bids: dict[int, int | None]  # By seat. It is None where the card is not known.
    prize: int | None = None
    shown: tuple[int, ...] = ()  # These were the last round's bids.


class Bid(Command, type="bid"):
    card: int


class PrizeTurned(Event, game="goofspiel", name="prize_turned"):
    prize: int


class BidMade(Event, game="goofspiel", name="bid_made"):
    seat: int


class CardSealed(Event, game="goofspiel", name="card_sealed"):
    seat: int
    card: int

    def seen_by(self) -> set[int]:
        return {self.seat}


class BidsShown(Event, game="goofspiel", name="bids_shown"):
    cards: tuple[int, ...]
    prize: int
    winner: int | None


def begin(setting: kit.Setting) -> Auction:
    suit, seats = tuple(range(1, setting.options["cards"] + 1)), setting.seats
    return Auction((suit,) * seats, suit, setting.options["prizes"] == "shuffled", (0,) * seats, {})


def next_prize(game: Auction, chance: kit.Chance) -> Iterator[Event]:
    if game.prizes:
        yield PrizeTurned(chance.draw(game.prizes, 1)[0] if game.shuffled else max(game.prizes))


def movers(game: Auction) -> list[int]:
    return [seat for seat in range(len(game.hands)) if game.prize and seat not in game.bids]


def decide(game: Auction, seat: int, bid: Bid, chance: kit.Chance) -> Iterator[Event]:
    yield from (BidMade(seat), CardSealed(seat, bid.card))
    if movers(game) == [seat]:
        cards = tuple(game.bids.get(each, bid.card) for each in range(len(game.hands)))
        winner = cards.index(max(cards)) if cards.count(max(cards)) == 1 else None
        yield BidsShown(cards, game.prize, winner)
        yield from next_prize(game, chance)


def evolve(game: Auction, event: Event) -> Auction:
    match event:
        case PrizeTurned(prize):
            return replace(game, prize=prize, prizes=without(game.prizes, prize))
        case BidMade(seat):
            return replace(game, bids=game.bids | {seat: None})
        case CardSealed(seat, card):
            return replace(game, bids=game.bids | {seat: card})
        case BidsShown(cards, prize, winner):
            points = tuple(had + prize * (seat == winner) for seat, had in enumerate(game.points))
            hands = tuple(map(without, game.hands, cards))
            return replace(game, hands=hands, points=points, bids={}, prize=None, shown=cards)


def without(cards: tuple[int, ...], gone: int) -> tuple[int, ...]:
    return tuple(card for card in cards if card != gone)


def guess(game: Auction, seat: int, random: Random) -> Auction:
    bids = {each: card or random.choice(game.hands[each]) for each, card in game.bids.items()}
    return replace(game, bids=bids)


def picture(game: Auction, onlooker: kit.Onlooker) -> str:
    def words(text: str, y: int, size: int = 13, **cards: tuple[int, ...]) -> str:
        blanks = {name: " ".join(map(str, each)) or "–" for name, each in cards.items()}
        return svg.text(onlooker.say(msg(text, **blanks)), (66, y), size)

    parts = [svg.card(game.prize or "", (34, 38), "#ffd447"), words("Prize", 32, 17)]
    parts.append(words("To come: {cards}", 54, cards=game.prizes))
    for seat, hand in enumerate(game.hands):
        y, bid = 102 + 60 * seat, game.bids.get(seat, "")
        parts.append(
            svg.card(bid or "", (34, y), {"": "#14512d", None: "#c62f2f"}.get(bid, "#fff"))
        )
        parts.append(svg.text(onlooker.say(SeatName(seat)), (66, y - 12), 15))
        parts.append(words("Holds: {cards}", y + 6, cards=hand))
        parts.append(words("Last bid: {card}", y + 23, card=game.shown[seat : seat + 1]))
    top = 84 + 60 * len(game.hands)
    mine = () if onlooker.seat is None else game.hands[onlooker.seat]
    for n, card in enumerate(without(mine, game.bids.get(onlooker.seat))):
        parts.append(svg.card(card, (30 + 50 * (n % 7), top + 28 + 58 * (n // 7)), data_tap=card))
    return svg.cloth(360, top + 122 * bool(mine), onlooker.say(GOOFSPIEL.title), *parts)


def tell(event: Event, player: SeatName) -> kit.Message | None:
    match event:
        case BidMade():
            return msg("{player} made a bid.", player=player)
        case CardSealed(_, card):
            return msg("It was {card}.", card=card)
        case BidsShown(cards, prize, seat):
            who = msg("Nobody") if seat is None else SeatName(seat)
            return msg("Bids: {cards}. {who} won {prize}.", cards=cards, prize=prize, who=who)
    return None


HOW_TO_PLAY = "All bid a card, and each card only once. The highest takes the prize, unless tied."
JAPANESE = {
    "Goofspiel": "ゴフスピール",
    "Outbid the others, in secret.": "秘密の入札で得点札を競ります。",
    HOW_TO_PLAY: "全員が手札を1枚出します。各札は1回だけ。単独で最大の人が得点札を取ります。",
    "Cards in a hand": "手札の枚数",
    "Order of the prizes": "得点札の順番",
    "Shuffled": "ランダム",
    "Highest first": "大きい順",
    "Prize": "得点札",
    "To come: {cards}": "残り: {cards}",
    "Holds: {cards}": "手札: {cards}",
    "Last bid: {card}": "前回: {card}",
    "Tap a card to bid it for {prize}.": "{prize}点に入札する札をタップします。",
    "Bid {card}": "{card}を出す",
    "{player} made a bid.": "{player}が入札しました。",
    "It was {card}.": "札は{card}です。",
    "Bids: {cards}. {who} won {prize}.": "入札は{cards}。{prize}点の獲得者: {who}。",
    "Nobody": "なし",
}
ORDERS = {"shuffled": msg("Shuffled"), "descending": msg("Highest first")}

GOOFSPIEL = Game(
    name="goofspiel",
    seats=range(2, 5),
    commands=[Bid],
    options={
        "cards": Option(msg("Cards in a hand"), range(3, 14), 13),
        "prizes": Option(msg("Order of the prizes"), ORDERS, "shuffled"),
    },
    begin_with=begin,
    set_up=lambda game, setting, chance: next_prize(game, chance),
    movers=movers,
    moves_of=lambda game, seat: [Bid(card) for card in game.hands[seat]],
    decide_for=decide,
    evolve=evolve,
    scores=lambda game: game.points,
    guess=guess,
    picture_for=picture,
    blurb=msg("Outbid the others, in secret."),
    how_to_play=[msg(HOW_TO_PLAY)],
    prompt=lambda game, seat: msg("Tap a card to bid it for {prize}.", prize=game.prize),
    label=lambda bid: msg("Bid {card}", card=bid.card),
    tell=tell,
    translations={"ja": JAPANESE},
)
