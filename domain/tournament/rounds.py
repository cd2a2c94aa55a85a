"""These rules take a round from its draw to its end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from random import Random

from domain.events import Event
from domain.messages import Refusal, invalid, msg, stale
from domain.spans import MINUTE
from domain.timestamps import to_millis
from domain.tournament import drawing
from domain.tournament import events as e
from domain.tournament.entry import fill_from_waiting_list, require_not_hidden, room
from domain.tournament.evolving import evolve
from domain.tournament.state import Round, Seen, Tournament

GameId = Callable[[int, int, int], str]  # It takes the round, the table and the withdrawals.
GRACE = 10 * MINUTE  # A delayed start waits this long after each arrival, while more may come.


@dataclass
class AlreadyDrawn(Exception):
    """An admin has asked for a round that exists. They are shown it, so this is no refusal."""

    tournament: Tournament


def draw(t: Tournament, number: int, random: Random, game_id: GameId | None) -> list[Event]:
    """Draw a round unless it exists. With no `game_id`, it stays a draft."""
    if number <= len(t.rounds):
        return []
    t.require_running()
    if number > (t.terms.format.rounds or number) and not t.terms.format.cut:
        count = t.terms.format.rounds
        raise Refusal("tournament_over", "The tournament has only {count} rounds.", count=count)
    if t.rounds and not t.rounds[-1].complete:
        raise Refusal("round_unfinished", "Round {number} is not finished.", number=len(t.rounds))
    if number > len(t.rounds) + 1:
        raise Refusal("round_unfinished", "Round {number} comes first.", number=len(t.rounds) + 1)
    events = drawing.draw(t, random)
    return [*events, *publish(reduce(evolve, events, t), number, game_id)] if game_id else events


def reseat(
    t: Tournament,
    number: int,
    tables: Sequence[Sequence[str]],
    byes: Sequence[str],
    seen: Seen = None,
) -> list[Event]:
    require_same_seats(t, seen, number)
    draft = _draft(t, number)
    if sorted([*byes, *(entrant for table in tables for entrant in table)]) != sorted(draft.field):
        raise invalid("tables", msg("Seat each of the round’s entrants once, or give them a bye."))
    if any(len(table) not in t.possible_sizes for table in tables):
        raise invalid("tables", msg("A table seats one of: {sizes}.", sizes=[*t.possible_sizes]))
    resized = sorted(map(len, tables)) != sorted(len(heat.entrants) for heat in draft.heats)
    if resized and draft.eliminates:
        reason = msg("In a knockout, people may swap but the tables keep their sizes.")
        raise invalid("tables", reason)
    beaten, before = set(draft.beaten), [heat.entrants for heat in draft.heats]
    if sorted(_kinds(tables, beaten)) != sorted(_kinds(before, beaten)) and beaten:
        raise invalid("tables", msg("Swap only people who have lost equally often."))
    groups = [set(group) for group in draft.groups]
    if groups and not all(any(group.issuperset(each) for group in groups) for each in tables):
        reason = msg("People play within their group. To change the groups, change the seeds.")
        raise invalid("tables", reason)
    return [e.RoundReseated(number, tuple(map(tuple, tables)), tuple(byes))]


def _kinds(tables: Sequence[Sequence[str]], beaten: set[str]) -> list[tuple[int, int]]:
    """Return each table's size, and how many at it have been beaten."""
    return [(len(table), len(beaten.intersection(table))) for table in tables]


def discard(
    t: Tournament, number: int, reason: str | None = None, seen: Seen = None
) -> list[Event]:
    """Throw a draft away or, with a reason, withdraw a published round."""
    require_same_seats(t, seen, number)
    if not (reason and t.round(number).published):
        _draft(t, number)
        return [e.RoundDiscarded(number)]
    if t.round(number).has_result:  # Every round before the latest has one.
        raise Refusal("round_published", "A round that has a result can’t be withdrawn.")
    t.require_running()
    withdrawn = e.RoundWithdrawn(number)
    t = evolve(t, withdrawn)
    # A correction may have made a second final needless, after it was published.
    over = [e.TournamentFinished()] if drawing.is_played_out(t) else []
    return [withdrawn, *fill_from_waiting_list(t), *over]


def publish(t: Tournament, number: int, game_id: GameId, seen: Seen = None) -> list[Event]:
    require_same_seats(t, seen, number)
    if t.round(number).published:
        return []
    draft = _draft(t, number)
    if drawing.draft_outdated(t):
        raise Refusal(
            "draft_outdated",
            "The results, entrants or settings behind this draft have changed. "
            "Discard it and draw again.",
        )
    tables = range(1, len(draft.heats) + 1) if t.play == "online" else ()
    games = tuple(game_id(number, table, t.withdrawals(number)) for table in tables)
    reserves = (each for each in draft.field if t.entrants[each].status == "waiting")
    return [*map(e.EntrantAdmitted, reserves), e.RoundPublished(number, games)]


def start_on_time(t: Tournament, now: int, random: Random, game_id: GameId) -> list[Event]:
    """Begin the first round if its time has come. An admin's draft is used, while it is good."""
    if (due := start_due(t)) is None or now < due:
        return []
    if t.rounds and not drawing.draft_outdated(t):
        return publish(t, 1, game_id)
    discarded = discard(t, 1) if t.rounds else []
    try:
        return [*discarded, *draw(reduce(evolve, discarded, t), 1, random, game_id)]
    except Refusal:
        return [] if t.delayed else [e.StartDelayed()]


def start_due(t: Tournament) -> int | None:
    """Return when round 1 begins by itself. Once delayed, it waits while people are arriving."""
    if not t.terms.starts_at or t.status != "open" or t.held:
        return None
    due = [start := to_millis(t.terms.starts_at)]
    active = (each for each in t.entrants.values() if each.status == "active")
    if t.delayed and t.terms.check_in and not all(each.checked_in for each in active):
        due.append(t.arrived_at + GRACE)
    if t.delayed and t.entered_at >= start and room(t):
        due.append(t.entered_at + GRACE)
    return max(due)


def change_clocks(
    t: Tournament, table: int | None, extend: int, paused: bool | None, seen: Seen = None
) -> list[Event]:
    t.require_running()
    if not (t.terms.clock if t.play == "online" else t.terms.round_minutes) or not t.published:
        raise Refusal("no_clocks", "No clocks are running in this tournament.")
    current = t.published[-1]
    require_same_seats(t, seen, current.number)
    require_same_seats(t, seen, len((seen or t).published))
    if t.play != "online":
        if table:
            raise invalid("table", msg("A hall has one timer, for all its tables."))
        changed = extend or paused not in (None, current.paused_at is not None)
        return [e.RoundClocksChanged(current.number, (), extend, paused)] if changed else []
    if table:
        t.heat(current.number, table)
    unfinished = (n for n, heat in enumerate(current.heats, start=1) if not heat.places)
    tables = tuple(n for n in unfinished if table in (None, n))
    changes = tables and (extend or paused is not None)
    return [e.RoundClocksChanged(current.number, tables, extend, paused)] if changes else []


def finish(t: Tournament, seen: Seen = None) -> list[Event]:
    """End early, on the standings so far. Before the first round, that cancels it."""
    t.require_running()
    if seen and len(seen.published) != len(t.published):
        raise _changed_meanwhile(t)
    if not t.published:
        return [e.TournamentCancelled()]
    last = t.published[-1]
    running = tuple(n for n, heat in enumerate(last.heats, 1) if heat.game and not heat.places)
    return [*([e.TablesCalledOff(last.number, running)] if running else []), e.TournamentFinished()]


def delete(t: Tournament) -> list[Event]:
    """Call off any games, and take away all that was typed."""
    require_not_hidden(t)  # A moderator may yet need to read it.
    if any(each.has_result for each in t.rounds):
        raise Refusal("has_results", "A tournament that has a result can’t be deleted.")
    withdrawn = [e.RoundWithdrawn(1)] if t.published else []
    return [*withdrawn, e.TournamentCancelled(), e.TournamentBlanked(), e.TournamentDeleted()]


def _draft(t: Tournament, number: int) -> Round:
    if t.round(number).published:
        raise Refusal("round_published", "The round is published, so its seats stand.")
    t.require_running()
    return t.round(number)


def require_same_seats(t: Tournament, seen: Seen, number: int) -> None:
    if seen and _seats(seen, number) != _seats(t, number):
        raise _changed_meanwhile(t)


def _changed_meanwhile(t: Tournament) -> Refusal:
    return stale(t.version, msg("This round has changed meanwhile. Look at it again."))


def _seats(t: Tournament, number: int) -> object:
    """Return what identifies a round's draw. One made after a withdrawal always differs."""
    tables = [[heat.entrants for heat in each.heats] for each in t.rounds if each.number == number]
    return tables, t.withdrawals(number)
