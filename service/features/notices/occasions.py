"""These say what a player is to be told now. They are asked on posting, and again on sending."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from domain.spans import DAY
from domain.table.state import Table
from domain.table.takeback import yet_to_agree
from domain.timestamps import to_millis
from domain.tournament.founding import reminder_due
from domain.tournament.state import Entrant, Tournament
from service.features.games.store import SOONEST_AGAIN, needs_notices

GAME_KINDS = (
    "challenged",
    "declined",
    "game_started",
    "your_turn",
    "time_low",
    "timed_out",
    "takeback",
    "rematch",
    "game_over",
)
TOURNAMENT_KINDS = (
    "tournament_soon",
    "tournament_waiting",
    "partner_request",
    "tournament_message",
)
KINDS = (*GAME_KINDS, *TOURNAMENT_KINDS, "report_waiting")  # Each of these can be switched off.
IN_A_DIGEST = ("game_started", "your_turn")
RESULT_IS_NEWS = 3 * DAY


def occasions(table: Table, player: str, left: Mapping[int, int], now: int) -> dict[str, int]:
    """Return the kinds of notice that are true now. `left` has the running clocks, by seat.

    Each has a sequence number, such as the turn. A notice is sent again if that grows. This is
    asked again at the moment of sending, and a notice whose number has changed is dropped.
    """
    if not needs_notices(table):
        return {}
    if player in table.invited:
        kind = "rematch" if table.is_rematch_for(player) else "challenged"
        return {kind: table.held[player].version}
    if table.declined and player == table.terms.host:
        return {"declined": max(table.held[each].version for each in table.declined)}
    if not table.seats_of(player) or table.status == "open":
        return {}
    if table.status == "cancelled" and table.started_at is None and player == table.terms.host:
        return {}  # They cancelled it themselves.
    if table.status != "active":
        voided = table.status == "cancelled" and table.finished_at is not None
        is_news = now - table.ended_at < RESULT_IS_NEWS
        return {"game_over": table.corrections + voided} if is_news else {}
    found: dict[str, int] = {}
    seats = [seat for seat in table.seats_of(player) if not table.bot_at(seat)]
    # A takeback drops the rewinds that it passes, so they no longer show who has moved.
    if seats and not table.taken_back and not any(seat in table.rewinds for seat in seats):
        found["game_started"] = 0
    asked = table.takeback
    for seat in table.seats_of(player):
        if seat in table.timeouts and table.bot_at(seat):
            found["timed_out"] = table.timeouts[seat]
        if asked and seat in yet_to_agree(table, asked):
            found["takeback"] = asked.asked_at
    for seat in waited_seats(table, player):
        turn = table.turns + (not table.mid_turn)  # A turn is counted at its first command.
        if table.rules.movers:  # A rival's move at the same time begins no new turn of this seat.
            turn = table.called.get(seat, 0)
        if not table.mid_turn or table.by_order:  # An order may leave the rest of its turn.
            found["your_turn"] = turn
        if left.get(seat, 0) > 0 and left[seat] <= table.clocks.banks[seat] // 4:
            found["time_low"] = turn
    return found


def tournament_occasions(t: Tournament, now: int) -> dict[str, dict[str, int]]:
    """Return, by player, the kinds of notice that are true now, numbered as for a game."""
    found = defaultdict[str, dict[str, int]](dict)
    due, starts = reminder_due(t), t.terms.starts_at
    if due and due <= now and (not starts or now < to_millis(starts)):
        coming = (each for each in t.entrants.values() if each.status == "active")
        for player in (player for each in coming for player in each.players):
            found[player]["tournament_soon"] = t.scheduled
    if t.delayed and t.status == "open":
        for admin in t.admins:
            found[admin]["tournament_waiting"] = t.scheduled
    for number, pair in partner_requests(t).items():
        found[str(pair.awaited)]["partner_request"] = number
    return found


def partner_requests(t: Tournament) -> dict[int, Entrant]:
    """Return the pairs that can still be accepted, by their number in the order of entry."""
    entrants = t.entrants.values() if t.running and not t.hidden else ()
    return {number: each for number, each in enumerate(entrants) if each.status == "pending"}


def next_digest(now: int, hour: int, zone: str | None) -> int:
    moment = datetime.fromtimestamp(now // 1000, ZoneInfo(zone or "UTC"))
    due = moment.replace(hour=hour, minute=0, second=0)
    return to_millis(due if due > moment else due + timedelta(days=1))


def waited_seats(table: Table, player: str) -> list[int]:
    return [n for n in table.waiting_for if table.seats[n].player == player and not table.bot_at(n)]


def until_reminder(table: Table, player: str, left: Mapping[int, int]) -> list[int]:
    """Return how soon each of the player's running clocks could be down to a quarter."""
    banks = {seat: table.clocks.banks[seat] for seat in waited_seats(table, player) if seat in left}
    # There is a minimum, so that a paused clock just above its quarter is not polled constantly.
    return [
        max(left[seat] - bank // 4, bank // 100, SOONEST_AGAIN)
        for seat, bank in banks.items()
        if left[seat] > bank // 4
    ]
