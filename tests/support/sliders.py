"""A package that uses the parts of the kit that the examples don't. Tests install it as `sliders`.

Each side has two counters on a row of six squares, and slides one up to three squares.
"""

from dataclasses import dataclass, replace

from domain.kit import Command, Event, Game, drawn, msg, svg, won_by


@dataclass(frozen=True)
class Row:
    squares: str = "00..11"
    seat: int = 0
    agreed: bool = False


class Slide(Command, type="slide"):
    origin: int
    to: int


class Hold(Command, type="hold"):
    """Its type is also that of a command which the server gives."""

    player: int = 9


class Slid(Event, game="sliders", name="slid"):
    origin: int
    to: int


class Held(Event, game="sliders", name="held"):
    pass


def moves(row):
    own = [n for n, square in enumerate(row.squares) if square == str(row.seat)]
    free = [n for n, square in enumerate(row.squares) if square == "."]
    return [*(Slide(origin, to) for origin in own for to in free if abs(to - origin) < 4), Hold()]


def evolve(row, event):
    if isinstance(event, Held):
        return replace(row, agreed=True)
    squares = list(row.squares)
    squares[event.origin], squares[event.to] = ".", str(row.seat)
    return Row("".join(squares), 1 - row.seat)


def result(row):
    if row.squares[0] == "1" or row.squares[-1] == "0":
        return won_by(int(row.squares[0] == "1"), 2, "home")
    return drawn(2, "agreed") if row.agreed else None


def picture(row, language):
    """The squares are tiny, and drawn in tiny units."""
    fills = {"0": "red", "1": "blue", ".": "grey"}
    squares = (
        svg.tag("circle", cx=n + 0.5, cy=0.5, r=0.1, fill=fills[square], data_tap=n)
        for n, square in enumerate(row.squares)
    )
    return svg.picture((0, 0, 6, 1), "The row", *squares)


SLIDERS = Game(
    name="sliders",
    seats=[2],
    commands=[Slide, Hold],
    begin=lambda seats: Row(),
    to_move=lambda row: None if result(row) else row.seat,
    moves=moves,
    decide=lambda row, move, chance: [Slid(**vars(move)) if isinstance(move, Slide) else Held()],
    evolve=evolve,
    result=result,
    endings={"home": msg("A counter is home."), "agreed": msg("The mover held.")},
    picture=picture,
    label=lambda move: msg(
        "Hold" if isinstance(move, Hold) else "Slide {origin} to {to}", **vars(move)
    ),
    tell=lambda event, player: (
        msg("Slid to {to}.", to=event.to) if isinstance(event, Slid) else None
    ),
)
