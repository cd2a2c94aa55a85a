"""Setting out a war by hand, with dice that fall as they are told."""

from projections.conformance.playing import send, sit_down

SOUTH, TAKAUJI, TADAYOSHI = SIDES = ("south", "takauji", "tadayoshi")
PASS = {"type": "pass"}


class Dice:
    """Gives these rolls in turn. Each must be asked for with its own number of dice."""

    def __init__(self, *rolls):
        self.rolls = list(rolls)

    def roll(self, dice):
        assert self.rolls, "no roll was expected"
        assert len(self.rolls[0]) == dice
        return tuple(self.rolls.pop(0))


def bands(side, area, count=1):
    """Their ids are like south-kyo-1."""
    band = {"side": side, "kind": "band", "area": area}
    return [band | {"id": f"{side}-{area}-{n}"} for n in range(1, count + 1)]


def general(name, side, area, skill=1):
    return [{"id": name, "side": side, "kind": "general", "skill": skill, "area": area}]


def apart(count=6):
    """Three armies, too far from each other to meet."""
    homes = zip(SIDES, ("saikai", "kyo", "kita_mutsu"), strict=True)
    return [band for side, area in homes for band in bands(side, area, count)]


def war(units, **position):
    return sit_down("kanno", {}, position={"units": units, **position})


def march_of(to, *units):
    return {"type": "march", "units": list(units), "to": to}


def march(uow, to, *units):
    return send(uow, march_of(to, *units))


def end_phase(units, *rolls, **position):
    """The game, and its events, after the phase's last pass. The South gives it, from Saikai."""
    uow = war(units + bands(SOUTH, "saikai"), marches_left={TAKAUJI: 0, TADAYOSHI: 0}, **position)
    uow.chance = Dice(*rolls)
    events = send(uow, PASS)
    assert not uow.chance.rolls, "a roll was never asked for"
    return uow, events


def shown(uow):
    return uow.table.rules.position.view(uow.table.play.state)


def standing_in(uow, area):
    return [unit["id"] for unit in shown(uow)["units"] if unit["area"] == area]


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]
