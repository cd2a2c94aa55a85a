"""Stand in for a game whose package is gone, so that its tables are still listed and kept."""

from dataclasses import replace
from functools import lru_cache

from domain.kit.adapter import Game
from domain.messages import msg
from domain.rules import AnyRules


@lru_cache
def absent(name: str) -> AnyRules:
    rules = Game[dict[str, None]](
        name=name,
        title=msg("{game} (not installed)", game=name),
        seats=range(1, 13),
        commands=(),
        begin=lambda seats: {},
        to_move=lambda state: None,
        moves=lambda state: (),
        decide=lambda *_: (),
        evolve=lambda state, _: state,
        scores=lambda state: (),
        picture=lambda *_: "",
    ).rules
    assert rules.package
    return replace(rules, package=rules.package._replace(installed=False), notes=lambda _: ())
