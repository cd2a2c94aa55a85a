"""Hex: join your two edges of the board with a chain of stones."""

from dataclasses import dataclass
from functools import cache
from itertools import compress, product
from string import ascii_lowercase

from domain.kit import Command, Event, Game, Onlooker, Option, Result, msg, svg, won_by

COLOURS = "#c62f2f", "#1f5fc4"
SIDES = msg("Red"), msg("Blue")
STEPS = (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1)  # They lead to a cell's neighbours.


@dataclass(frozen=True)
class Hex:
    size: int
    stones: str  # Each cell, row by row, holds "." or the seat whose stone is on it.
    seat: int = 0
    last: str | None = None
    winner: int | None = None


class Place(Command, type="place"):
    cell: str


class Placed(Event, game="hex", name="placed"):
    cell: str


@cache
def cells(size: int) -> dict[str, int]:
    """Number the cells by name: a1 is 0, b1 is 1, and so on."""
    names = (f"{ascii_lowercase[x]}{y + 1}" for y, x in product(range(size), repeat=2))
    return {name: number for number, name in enumerate(names)}


@cache
def neighbours(size: int) -> list[list[int]]:
    inside = range(size)
    return [
        [(y + dy) * size + x + dx for dx, dy in STEPS if x + dx in inside and y + dy in inside]
        for y, x in product(inside, repeat=2)
    ]


@cache
def placings(size: int) -> list[Place]:
    """Make each command once, since a bot lists the moves thousands of times a second."""
    return [Place(cell) for cell in cells(size)]


def moves(board: Hex) -> list[Place]:
    return list(compress(placings(board.size), map(".".__eq__, board.stones)))


def evolve(board: Hex, event: Placed) -> Hex:
    size, seat, new = board.size, board.seat, cells(board.size)[event.cell]
    stones = f"{board.stones[:new]}{seat}{board.stones[new + 1 :]}"
    chain, near = [new], neighbours(size)
    for cell in chain:
        chain += [each for each in near[cell] if stones[each] == stones[new] and each not in chain]
    reached = {divmod(cell, size)[seat] for cell in chain}  # Red's rows, or Blue's columns.
    return Hex(size, stones, 1 - seat, event.cell, seat if {0, size - 1} <= reached else None)


def result(board: Hex) -> Result | None:
    return None if board.winner is None else won_by(board.winner, 2, "joined")


def picture(board: Hex, onlooker: Onlooker) -> str:
    """Draw the columns upright, which suits a phone."""

    def centre(x: float, y: float) -> tuple[float, float]:
        return 52.0 * x, 60.0 * y + 30 * x

    low, high = -1.0, board.size
    a, b, c, d = centre(low, low), centre(high, low), centre(high, high), centre(low, high)
    middle = centre((low + high) / 2, (low + high) / 2)
    parts = [
        svg.tag("path", d=svg.path([a, b, middle], [c, d, middle]), fill=COLOURS[0]),
        svg.tag("path", d=svg.path([b, c, middle], [d, a, middle]), fill=COLOURS[1]),
    ]
    for n in range(board.size):
        for words, point in (ascii_lowercase[n], centre(n, -0.75)), (n + 1, centre(-0.8, n)):
            parts.append(svg.label(words, 20, fill="#fff", transform=svg.at(point)))
    for name, number in cells(board.size).items():
        place = svg.at(centre(number % board.size, number // board.size))
        outline = "M-34.6 0L-17.3-30H17.3L34.6 0 17.3 30H-17.3z"
        parts.append(svg.tag("path", d=outline, transform=place, data_tap=name, **CELL))
        if (stone := board.stones[number]) != ".":
            shape = "circle" if stone == "0" else "rect"  # Shape tells the sides apart too.
            size = {"r": 23} if stone == "0" else {"x": -19, "y": -19, "width": 38, "height": 38}
            title = svg.tag("title", name, ": ", onlooker.say(SIDES[int(stone)]))
            parts.append(svg.tag(shape, title, **size, fill=COLOURS[int(stone)], transform=place))
        if name == board.last:
            parts.append(svg.tag("circle", r=7, fill="#fff", transform=place))
    return svg.picture(svg.around([a, b, c, d], 0), onlooker.say(HEX.title), *parts)


CELL = {"fill": "#f4e9d0", "stroke": "#8a7a5c", "stroke_width": 1.5}
PROMPTS = "Tap a cell. Red joins top and bottom.", "Tap a cell. Blue joins left and right."
HOW_TO_PLAY = "Take turns to place a stone on any empty cell. Red begins. There is never a draw."
JAPANESE = {
    "Hex": "ヘックス",
    "Join your two edges with a chain of stones.": "石をつなげて、自分の色の2辺を結びます。",
    HOW_TO_PLAY: "空いているマスに交互に石を置きます。赤が先手です。引き分けはありません。",
    PROMPTS[0]: "マスをタップします。赤は上と下を結びます。",
    PROMPTS[1]: "マスをタップします。青は左と右を結びます。",
    "Red": "赤",
    "Blue": "青",
    "Board size": "盤の大きさ",
    "Take {cell}": "{cell}に置く",
    "{player} took {cell}.": "{player}は{cell}に置きました。",
    "A chain joins both edges.": "2辺がつながりました。",
}

HEX = Game(
    name="hex",
    seats=[2],
    commands=[Place],
    options={"size": Option(msg("Board size"), range(5, 14), 9)},
    begin_with=lambda setting: Hex(setting.options["size"], "." * setting.options["size"] ** 2),
    to_move=lambda board: board.seat if board.winner is None else None,
    moves=moves,
    decide=lambda board, place, chance: [Placed(place.cell)],
    evolve=evolve,
    result=result,
    endings={"joined": msg("A chain joins both edges.")},
    picture_for=picture,
    sides=SIDES,
    blurb=msg("Join your two edges with a chain of stones."),
    how_to_play=[msg(HOW_TO_PLAY)],
    prompt=lambda board, seat: msg(PROMPTS[seat]),
    label=lambda place: msg("Take {cell}", cell=place.cell),
    tell=lambda placed, player: msg("{player} took {cell}.", player=player, cell=placed.cell),
    translations={"ja": JAPANESE},
)
