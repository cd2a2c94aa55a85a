"""A game's clocks at the moment of reading. Holidays and outages are not in its view."""

from domain.events import Json
from domain.spans import SECOND
from domain.table.clock import Clocks, ClockTerms, RestsOf
from domain.timestamps import written


def clock_now(board: Json, now: int, rests_of: RestsOf) -> Json:
    stored = dict(board["clock"])
    terms = stored.pop("terms")
    clocks, rules = Clocks(**stored), ClockTerms(**terms)
    left = list(clocks.banks or [rules.initial * SECOND] * len(board["seats"]))
    deadlines: list[str | None] = [None] * len(left)
    away_until = list(deadlines)
    seats = board["seats"] if board["status"] in ("open", "active") else []
    for number, seat in enumerate(seats):
        rests = rules.rests(seat["player"], rests_of) if seat["player"] else ()
        back_at = next((end for start, end in rests if start <= now < end), None)
        away_until[number] = written(back_at)
        if number in clocks.running:
            left[number] = clocks.left(number, now, rests)
            deadlines[number] = written(clocks.deadline(number, rests))
    seconds = [bank / SECOND for bank in left]
    return {
        **terms,
        "paused": clocks.paused,
        "left": seconds,
        "deadlines": deadlines,
        "away_until": away_until,
    }
