"""Given a position, when a rider acts, then the race stands so."""

from domain.events import plain
from domain.games.spokes.track import layouts
from domain.games.spokes.wheel import COLOURS
from projections.conformance.playing import legal_moves, send, sit_down


def position(*bikes, spokes=None, **rest):
    """Every spoke is sky unless listed by colour. A bike is a space, or a dict of what differs."""
    board = dict.fromkeys(layouts()["classic"]["spokes"], "sky")
    board |= {name: colour for colour, names in (spokes or {}).items() for name in names}
    usual = {"crossings": 1, "wheel": list(COLOURS), "marker": 5}
    bikes = [{"space": bike} if isinstance(bike, str) else bike for bike in bikes]
    bikes = [{"seat": seat} | usual | bike for seat, bike in enumerate(bikes)]
    return {"spokes": board, "bikes": bikes, **rest}


def given(*bikes, mode="standard", **rest):
    start = position(*bikes, **rest)
    seats = len({bike["seat"] for bike in start["bikes"]})
    return sit_down("spokes", {"mode": mode}, seats, position=start)


def dealt(seats, mode="standard", track="classic", seed=0):
    return sit_down("spokes", {"mode": mode, "track": track}, seats, seed)


def when(race, route, slot=0, spoke=None, **rest):
    """Ride a route such as "a1 a2", by default swapping its first spoke. Returns event names."""
    spaces = route.split()
    spoke = spoke or race.table.play.state.track.spokes[_link(race, *spaces[:2])]
    turn = {"type": "take_turn", "slot": slot, "spoke": spoke, "route": spaces, **rest}
    return [event.stored_name for event in send(race, turn)]


def place(race, space=None):
    """Place the next bike, by default on any free start space. Returns its number."""
    command = {"type": "place_bike", "space": space} if space else legal_moves(race.table)[0]
    (placed,) = send(race, command)
    return placed.bike


def seen(race):
    return plain(race.table.rules.position.view(race.table.play.state))


def outcome(race):
    result = race.table.result
    return result and (result.reason, result.places, result.winners)


def _link(race, here, there):
    return race.table.play.state.track.links[here][there].spoke
