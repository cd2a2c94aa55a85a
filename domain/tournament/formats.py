"""Check the format that an organiser has chosen, and fill in what they left out."""

from collections.abc import Sequence

from domain.events import Json
from domain.messages import invalid, msg, not_one_of
from domain.tournament.terms import ELIMINATING

USUAL_TABLE = 4


def settled_format(chosen: Json, sizes: Sequence[int], seats_each: int, *, known: bool) -> Json:
    """Return the whole format. The game is `known` if its rules are installed."""
    kind, seats = chosen["type"], _seats(chosen, sizes, seats_each, known=known)
    settled, size = {"type": kind, "table_size": seats}, seats // seats_each
    if kind in ("knockout", "double_elimination"):
        settled["advance"] = _advance(chosen.get("advance"), size, "format.advance")
    elif chosen.get("advance"):
        raise invalid("format.advance", msg("Only a knockout has this. A cut has its own."))
    if kind in ("swiss", "league"):
        if not chosen.get("rounds"):
            raise invalid("format.rounds", msg("Say how many rounds there are."))
        settled["rounds"] = chosen["rounds"]
    if cut := chosen.get("cut"):
        if "rounds" not in settled:
            raise invalid("format.cut", msg("Only a Swiss or a league can have a cut."))
        if cut["top"] < (least := min(sizes) // seats_each):
            raise invalid("format.cut.top", msg("Give {least} or more.", least=least))
        asked = cut.get("advance") if cut["top"] > size else None  # A single final needs none.
        settled["cut"] = {
            "top": cut["top"],
            "advance": _advance(asked, size, "format.cut.advance"),
            "third_place": bool(cut.get("third_place") or chosen.get("third_place")),
        }
    elif chosen.get("third_place"):
        if kind != "knockout":
            raise invalid("format.third_place", msg("Only a knockout or a cut has this."))
        settled["third_place"] = True
    if groups := chosen.get("groups"):
        if kind != "league" or not cut:
            raise invalid("format.groups", msg("Only a league with a cut has groups."))
        if cut["top"] < groups:
            raise invalid("format.cut.top", msg("Give {least} or more.", least=groups))
        settled["groups"] = groups
    return settled


def _seats(chosen: Json, sizes: Sequence[int], seats_each: int, *, known: bool) -> int:
    largest = known and chosen["type"] in ELIMINATING
    usual = max((n for n in sizes if n <= USUAL_TABLE or largest), default=min(sizes))
    if known and chosen["type"] == "keirin":
        return usual
    seats: int = chosen.get("table_size") or usual
    if seats not in sizes:
        seats *= seats_each  # It may have been counted in pairs.
    if seats not in sizes:
        raise not_one_of("format.table_size", sizes)
    return seats


def _advance(asked: int | None, size: int, field: str) -> int:
    if asked and asked >= size:
        raise invalid(field, msg("Fewer must go on than sit at a table."))
    return asked or size // 2
