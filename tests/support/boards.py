"""Boards to start from."""

from itertools import product
from math import cos, sin, tau

from domain.catalogue import GAMES
from domain.events import plain
from tests.support.client import ok

SIDES = ("south", "takauji", "tadayoshi")


def built_in(game):
    return plain(next(iter(GAMES[game].workshop.built_in.values())).data)


def ring(lanes=2, around=12, diagonals=True):
    """Round lanes of equally many spaces. Lane 0 is a0, a1 and so on; the line is before a0."""

    def space(lane, n):
        return f"{'abcdefgh'[lane]}{n % around}"

    places = list(product(range(lanes), range(around)))
    steps = [(0, 1), (1, 0), (1, 1)] if diagonals else [(0, 1), (1, 0)]
    links = [
        (space(lane, n), space(lane + out, n + on), n + on == around)
        for (lane, n), (out, on) in product(places, steps)
        if lane + out < lanes
    ]
    return {
        "name": "Ring",
        "solo": True,
        "spaces": {
            space(lane, n): [
                round((around / tau + lane) * f(tau * n / around), 3) for f in (cos, sin)
            ]
            for lane, n in places
        },
        "spokes": [f"{a}-{b}" for a, b, _ in links],
        "line": [[a, b] for a, b, crosses in links if crosses],
        "start_spaces": [space(lane, n) for lane, n in places if n >= around - 6],
    }


def grid(across=3, down=2, bands=3):
    """Round areas in rows, with a general and some bands in each of the first 60."""
    places = {f"p{x}_{y}": (x, y) for x, y in product(range(across), range(down))}
    manned = dict(zip(list(places)[:60], SIDES * 20, strict=False))

    def near(x, y):
        steps = (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)
        return [name for dx, dy in steps if (name := f"p{x + dx}_{y + dy}") in places]

    return {
        "areas": {
            name: {
                "name": {"en": name.upper()},
                "value": 1,
                "land": near(x, y),
                "water": [],
                "position": [220 * x, 220 * y],
            }
            for name, (x, y) in places.items()
        },
        "capital": "p0_0",
        "generals": {
            f"lord_{area}": {"name": {"en": "Lord"}, "side": side, "skill": 2, "area": area}
            for area, side in manned.items()
        },
        "bands": {side: [[a, bands] for a in manned if manned[a] == side] for side in SIDES},
        "held": {side: [area for area in manned if manned[area] == side] for side in SIDES},
    }


SMALL = {"spokes": ring, "kanno": grid}


def make_board(owner, game="spokes", data=None, **more):
    body = {"game": game, "name": "Mine", "data": data or SMALL[game]()}
    return ok(owner.post("/boards", body | more))
