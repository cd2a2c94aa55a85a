"""These rules set a tournament up, and change its terms and its admins."""

from typing import Any

import msgspec
from msgspec.structs import replace

from domain.catalogue import OTHER
from domain.events import Event, Json, plain
from domain.kit.parts import Mode
from domain.kit.workshop import OwnBoard
from domain.messages import Refusal, invalid, msg
from domain.spans import MINUTE
from domain.table.seating import agree_terms
from domain.timestamps import to_millis
from domain.tournament import events as e
from domain.tournament.drawing import is_played_out
from domain.tournament.entry import fill_from_waiting_list
from domain.tournament.formats import settled_format
from domain.tournament.state import Seen, Tournament, tournament_mode
from domain.tournament.terms import Terms

MOST_ADMINS = 20
_CAN_ALWAYS_CHANGE = "name", "game_name", "description", "visibility"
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
    play = play or ("in_person" if game == OTHER else "online")
    if game != OTHER:
        options = agree_terms(game, options, None, board=board).options
    elif options or play != "in_person":
        reason = msg("A game with no rules here is played in person, and has no options.")
        raise invalid("options" if options else "play", reason)
    mode = tournament_mode(game, options, board)
    if board:
        given |= {"rated": False} | ({"visibility": "private"} if board.private else {})
    if not mode.seats:
        raise invalid("options.mode", msg("A tournament needs a mode with opponents."))
    terms = _terms(given, game, mode, play)
    _require_ahead(terms, now)
    return e.TournamentCreated(game, options, play, terms, admin, board)


def change_terms(t: Tournament, changes: Json, now: int = 0, seen: Seen = None) -> list[Event]:
    terms = _terms(plain((seen or t).terms) | changes, t.game, t.mode, t.play)
    if seen and seen.terms != t.terms:
        terms = _terms(_merged_terms(seen.terms, terms, t.terms), t.game, t.mode, t.play)
    if terms == t.terms:
        return []
    # After the end, only what it is called and who sees it can change, and not once it is blanked.
    shown = {name: getattr(terms, name) for name in _CAN_ALWAYS_CHANGE}
    if t.blanked or terms != replace(t.terms, **shown):
        t.require_running()
    if terms.starts_at != t.terms.starts_at:
        _require_ahead(terms, now)
    _require_still_open_to(t, terms)
    after = replace(t, terms=terms)
    # Without its cut, a tournament may have no round left to play.
    over = [e.TournamentFinished()] if t.running and is_played_out(after) else []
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
    if not any(each.stage == "final" for each in t.published):
        cut = before.cut and after.cut and replace(before.cut, third_place=after.cut.third_place)
        before = replace(before, cut=cut or before.cut, third_place=after.third_place)
    if t.rounds and after != before:
        raise Refusal(
            "already_started",
            "Once a round is drawn, only the cut, the match for third place and the number of "
            "rounds to come can change. A league can’t be made longer.",
        )
    if terms.scoring.low_wins != t.terms.scoring.low_wins and _placed_by_scores(t):
        raise Refusal(
            "already_started",
            "Whether the lowest score wins is settled once a table has scores. "
            "To change it, first correct those results so that they have none.",
        )
    if t.board and terms.rated:
        raise invalid("rated", msg("Games on a player’s board are not rated."))
    if t.board and t.board.private and terms.visibility != "private":
        raise invalid("visibility", msg("On a private board, it stays private."))
    if t.published and terms.rated != t.terms.rated:
        raise Refusal("already_started", "Whether it is rated is settled once play has begun.")
    if t.entrants and terms.pairs != t.terms.pairs:
        raise invalid("pairs", msg("This can’t change once somebody has entered."))


def _placed_by_scores(t: Tournament) -> bool:
    """Say whether any result or report that still counts may have its places from its scores."""
    return any(
        (bool(heat.scores) and (heat.ruled or not heat.game))
        or (not heat.ruled and any(each.scores for each in heat.reported.values()))
        for heat in t.published_heats
    )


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


def require_fitting_name(game: str, game_name: str | None) -> None:
    if game == OTHER and not game_name:
        raise invalid("game_name", msg("Say what the game is called."))
    if game != OTHER and game_name:
        raise invalid("game_name", msg("Only the game “other” is given a name."))


def _terms(given: Json, game: str, mode: Mode, play: str) -> Terms:
    require_fitting_name(game, given.get("game_name"))
    if game == OTHER and given.get("rated"):
        raise invalid("rated", msg("A game with no rules here is not rated."))
    pairs = given.get("pairs", False)
    if pairs and mode.team != 2:
        raise invalid("pairs", msg("Pairs need a mode that is played in teams of two."))
    form = settled_format(given["format"], mode.seats, 2 if pairs else 1, known=game != OTHER)
    terms = msgspec.convert(plain({"rated": play == "online"} | given | {"format": form}), Terms)
    if terms.reporting == "players" and play == "online":
        raise invalid("reporting", msg("Online, each game gives its own result."))
    opens, starts = terms.check_in_opens_at, terms.starts_at
    if opens and starts and opens >= starts:
        raise invalid("check_in_opens_at", msg("Check-in must open before the start."))
    return replace(terms, check_in=True) if opens else terms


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
