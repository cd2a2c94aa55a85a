"""A game's clocks at the moment of reading. Holidays and outages are not in its view."""

from domain.events import Json
from domain.spans import SECOND, end_of_cover
from domain.table.clock import Clocks, ClockTerms, PausesOf
from domain.timestamps import to_rfc3339


def clock_now(board: Json, now: int, pauses_of: PausesOf) -> Json:
    stored = dict(board["clock"])
    terms = stored.pop("terms")
    clocks, rules = Clocks(**stored), ClockTerms(**terms)
    left = list(clocks.banks or [rules.initial * SECOND] * len(board["seats"]))
    deadlines: list[str | None] = [None] * len(left)
    away_until = list(deadlines)
    live = board["status"] in ("open", "active")
    for number, seat in enumerate(board["seats"]):
        if not seat["player"] or not (live or number in clocks.stopped):
            continue
        pauses = rules.pauses(seat["player"], pauses_of)
        if live:
            away_until[number] = to_rfc3339(end_of_cover(pauses, now))
        if number in clocks.stopped:
            left[number] = clocks.left(number, clocks.stopped_at, pauses)
        if number in clocks.running:
            left[number] = clocks.left(number, now, pauses)
            deadlines[number] = to_rfc3339(clocks.deadline(number, pauses))
    return {
        **terms,
        "paused": clocks.paused,
        "left": [bank / SECOND for bank in left],
        "deadlines": deadlines,
        "away_until": away_until,
    }
