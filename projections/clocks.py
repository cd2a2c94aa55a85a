"""A game's clocks at the moment of reading. Holidays and outages are not in its view."""

from domain.events import Json
from domain.spans import SECOND, end_of_cover
from domain.table.clock import Clocks, ClockTerms, RestsOf
from domain.timestamps import written


def clock_now(board: Json, now: int, rests_of: RestsOf) -> Json:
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
        rests = rules.rests(seat["player"], rests_of)
        if live:
            away_until[number] = written(end_of_cover(rests, now))
        if number in clocks.stopped:
            left[number] = clocks.left(number, clocks.stopped_at, rests)
        if number in clocks.running:
            left[number] = clocks.left(number, now, rests)
            deadlines[number] = written(clocks.deadline(number, rests))
    return {
        **terms,
        "paused": clocks.paused,
        "left": [bank / SECOND for bank in left],
        "deadlines": deadlines,
        "away_until": away_until,
    }
