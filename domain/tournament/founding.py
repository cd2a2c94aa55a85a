"""These rules set a tournament up, and change its terms and its admins."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from domain.events import Event, Json, plain
from domain.kit.parts import Mode
from domain.kit.workshop import OwnBoard
from domain.messages import Refusal, invalid, msg, not_one_of
from domain.spans import MINUTE
from domain.table.seating import agree_terms
from domain.timestamps import to_millis
from domain.tournament import events as e
from domain.tournament.drawing import is_played_out
from domain.tournament.entry import fill_from_waiting_list
from domain.tournament.state import Seen, Tournament, tournament_mode
from domain.tournament.terms import Terms

MOST_ADMINS = 20
USUAL_TABLE = 4
REMINDER = 60 * MINUTE  # The reminder comes this long before the start, if no check-in opens.
JUST_NOW = 5 * MINUTE  # A start that has passed by less than this is not taken for a mistake.


def found(
    admin: str,
    game: str,
    options: Json,
    play: Any,
    now: int = 0,
    board: OwnBoard | None = None,
    **given: Any,
) -> e.TournamentCreated:
    options = agree_terms(game, options, None, board=board).options
    mode = tournament_mode(game, options, board)
    if board:
        given |= {"rated": False} | ({"visibility": "private"} if board.private else {})
    if not mode.seats:
        raise invalid("options.mode", msg("A tournament needs a mode with opponents."))
    terms = _terms(given, mode, play)
    _require_ahead(terms, now)
    return e.TournamentCreated(game, options, play, terms, admin, board)


def change_terms(t: Tournament, changes: Json, now: int = 0, seen: Seen = None) -> list[Event]:
    terms = _terms(plain((seen or t).terms) | changes, t.mode, t.play)
    if seen and seen.terms != t.terms:
        terms = _terms(_merged_terms(seen.terms, terms, t.terms), t.mode, t.play)
    if terms == t.terms:
        return []
    t.require_running()
    if terms.starts_at != t.terms.starts_at:
        _require_ahead(terms, now)
    _require_still_open_to(t, terms)
    after = replace(t, terms=terms)
    # Without its cut, a tournament may have no round left to play.
    over = [e.TournamentFinished()] if is_played_out(after) else []
    lapsed = [e.ConfirmationsLapsed()] if terms.rated and not t.terms.rated and t.confirmed else []
    return [e.TermsChanged(terms), *lapsed, *fill_from_waiting_list(after), *over]


def reminder_due(t: Tournament) -> int | None:
    opens, starts = t.terms.check_in_opens_at, t.terms.starts_at
    if t.status != "open" or t.held:
        return None
    return to_millis(opens) if opens else to_millis(starts) - REMINDER if starts else None


def _require_ahead(terms: Terms, now: int) -> None:
    if terms.starts_at and to_millis(terms.starts_at) < now - JUST_NOW:
        raise invalid("starts_at", msg("That time has passed."))


def _require_still_open_to(t: Tournament, terms: Terms) -> None:
    before, after = t.terms.format, terms.format
    if not any(each.eliminates for each in t.rounds):
        before = replace(before, cut=after.cut)
        # A league is drawn whole with its first round, so it can be cut short but not extended.
        drawn = len(t.league.rounds) if t.league else after.rounds or 0
        if len(t.rounds) <= (after.rounds or 0) <= drawn:
            before = replace(before, rounds=after.rounds)
    if t.rounds and after != before:
        raise Refusal(
            "already_started",
            "Once a round is drawn, only the cut and the number of rounds to come can change. "
            "A league can’t be made longer.",
        )
    if t.board and terms.rated:
        raise invalid("rated", msg("Games on a player’s board are not rated."))
    if t.board and t.board.private and terms.visibility != "private":
        raise invalid("visibility", msg("On a private board, it stays private."))
    if t.published and terms.rated != t.terms.rated:
        raise Refusal("already_started", "Whether it is rated is settled once play has begun.")
    if t.entrants and terms.pairs != t.terms.pairs:
        raise invalid("pairs", msg("This can’t change once somebody has entered."))


def add_admin(t: Tournament, player: str) -> list[Event]:
    if player not in t.admins and len(t.admins) >= MOST_ADMINS:
        raise Refusal(
            "too_many_admins", "A tournament has {most} admins at most.", most=MOST_ADMINS
        )
    return [] if player in t.admins else [e.AdminAdded(player)]


def remove_admin(t: Tournament, player: str) -> list[Event]:
    if t.admins == (player,):
        raise Refusal("last_admin", "A tournament needs one admin at least.")
    return [e.AdminRemoved(player)] if player in t.admins else []


def _terms(given: Json, mode: Mode, play: str) -> Terms:
    pairs = given.get("pairs", False)
    if pairs and mode.team != 2:
        raise invalid("pairs", msg("Pairs need a mode that is played in teams of two."))
    form = _format(given["format"], mode.seats, seats_each=2 if pairs else 1)
    terms = msgspec.convert(plain({"rated": play == "online"} | given | {"format": form}), Terms)
    if terms.reporting == "players" and play == "online":
        raise invalid("reporting", msg("Online, each game gives its own result."))
    opens, starts = terms.check_in_opens_at, terms.starts_at
    if opens and starts and opens >= starts:
        raise invalid("check_in_opens_at", msg("Check-in must open before the start."))
    return replace(terms, check_in=True) if opens else terms


def _format(chosen: Json, sizes: Sequence[int], seats_each: int) -> Json:
    kind = chosen["type"]
    small = (n for n in sizes if n <= USUAL_TABLE or kind in ("knockout", "keirin"))
    usual = max(small, default=min(sizes))
    seats = usual if kind == "keirin" else chosen.get("table_size") or usual
    if seats not in sizes:
        seats *= seats_each  # It may have been counted in pairs.
    if seats not in sizes:
        raise not_one_of("format.table_size", sizes)
    settled, size = {"type": kind, "table_size": seats}, seats // seats_each
    if kind == "knockout":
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
        settled["cut"] = {"top": cut["top"], "advance": _advance(asked, size, "format.cut.advance")}
    return settled


def _advance(asked: int | None, size: int, field: str) -> int:
    if asked and asked >= size:
        raise invalid(field, msg("Fewer must go on than sit at a table."))
    return asked or size // 2


def _merged_terms(seen: Terms, wanted: Terms, now: Terms) -> Json:
    """Return the terms as they are `now`, with what the admin changed since they were `seen`."""
    before, mine, theirs = plain([seen, wanted, now])
    for terms in (before, mine, theirs):
        terms["scoring"]["points_by_size"] = terms["scoring"]["points_by_size"] or {}
    terms = _merged(before, mine, theirs)
    by_size = {size: each for size, each in terms["scoring"]["points_by_size"].items() if each}
    terms["scoring"]["points_by_size"] = by_size or None
    if wanted.format.type not in (seen.format.type, now.format.type):
        terms["format"] = mine["format"]  # The other format's numbers mean nothing in this one.
    return dict(terms)


def _merged(before: Any, mine: Any, theirs: Any) -> Any:
    if mine == before:
        return theirs
    if not all(isinstance(each, dict) for each in (before, mine, theirs)):
        return mine
    return {key: _merged(before.get(key), mine.get(key), theirs.get(key)) for key in theirs | mine}
