"""Make a war's position, as the API and the pages show it."""

from msgspec.structs import asdict

from domain.games.kanno.events import Unit
from domain.games.kanno.odds import odds
from domain.games.kanno.settlement import would_add
from domain.games.kanno.sides import SIDES
from domain.games.kanno.war import TURNS, War
from domain.kit import Json


def view(war: War) -> Json:
    contested = war.contested()
    return {
        "turn": war.turn,
        "turns": TURNS,
        "phase": war.phase,
        "order": war.order,
        "to_move": war.to_move,
        "marches_left": war.marches_left,
        "marched_this_go": war.marched_this_go,
        "units": [_unit_view(unit) | {"pinned": unit.area in contested} for unit in war.units],
        "control": war.control,
        "points": {side: war.points(side) for side in SIDES},
        "scoring": war.scoring,
        "score": {side: war.score_of(side) for side in SIDES},
        "would_add": would_add(war),
        "odds": {area: _rounded(odds(war, area)) for area in sorted(contested) if not war.ended},
        "last_marches": [
            {"side": m.side, "origin": m.origin, "to": m.to} for m in war.last_marches
        ],
    }


def _unit_view(unit: Unit) -> Json:
    return {key: value for key, value in asdict(unit).items() if key != "skill" or value}


def _rounded(chances: dict[str, float]) -> dict[str, float]:
    return {side: round(chance, 4) for side, chance in chances.items()}
