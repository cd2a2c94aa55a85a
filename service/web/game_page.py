"""This is a game's page. Its script fetches the table again whenever the game moves."""

from collections.abc import Sequence
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import render_template, request
from msgspec.structs import replace

from domain.kit.game import AnyGame
from domain.play.foresight import can_plan
from projections.history import Line
from projections.news import all_highlights, highlights, last_turn, quick_moves, since_last_turn
from projections.pictures import draw_board
from service.features.accounts.queries import PlayerQueries
from service.features.announcements.api import webhook_view
from service.features.announcements.store import Hooks
from service.features.coaching.daily import Dailies
from service.features.drafts.queries import DraftQueries
from service.features.games.access import Seen, may_watch
from service.features.games.fair_play import FairPlay
from service.features.games.log import GameLog
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.games.rematch import RematchQueries
from service.features.games.requests import SeatNumber
from service.http.requests import InviteQuery, Version
from service.http.routes import Routes
from service.http.viewer import Origin

pages = Routes(prefix="")
HISTORY_LINES = 60
RECAP_LINES = 200


class TableQuery(InviteQuery):
    holder: SeatNumber = None  # On a shared screen, this seat's player has the device.
    after: Version | None = None  # The page shows this version, and will play the moves since.


@pages.get("/games/<game>/table", access=may_watch)
@pages.get("/games/<game>", access=may_watch)
def game_page(
    fair_play: FairPlay,
    games: GameQueries,
    log: GameLog,
    show: GamePresenter,
    rematches: RematchQueries,
    drafts: DraftQueries,
    dailies: Dailies,
    players: PlayerQueries,
    hooks: Hooks,
    origin: Origin,
    query: TableQuery,
    seen: Seen,
) -> str:
    game_id, overview, viewer = seen
    me, seats = viewer.id, overview.seats_of(viewer.id)
    mine = [seat for seat in seats if not overview.seats[seat].retired]
    playing = bool(mine) and overview.status == "active"
    to_move = [n for n in overview.waiting_for if n in mine and not overview.seats[n].bot]
    seat, holder, pass_to = next(iter(to_move), None), None, None
    if shares_secrets := overview.keeps_secrets and len(seats) > 1:
        holder = _still_holding(query.holder, to_move, mine, log.history(game_id, overview))
        seat, pass_to = (holder, None) if holder in to_move else (None, seat)
    if (looker := holder if shares_secrets else seat) not in (None, overview.sight.seat):
        overview = games.visible(game_id, me, seat=looker)
    # It stays a draft when my turn comes, or "Save draft" would become "Confirm" under the finger.
    may_plan = playing and _has_drafts(overview.rules) and not shares_secrets
    planning, shown = may_plan and "plan" in request.args, overview
    if me and planning and seat is None:
        seat, shown = mine[0], games.planned(game_id, me, mine[0])
    game = replace(show.game(game_id, overview, viewer), position=shown.position)
    history, names = log.history(game_id, overview), show.seat_names(overview, viewer)
    missed = since_last_turn(history, seats) if mine else []
    news = [line for line in missed if playing and _is_news(line, seats)][-RECAP_LINES:]
    draft = drafts.find(game_id, viewer) if playing and not shares_secrets else None
    latest = last_turn(history)
    earlier = (line.version for line in history if news and line.version < news[0].version)
    guarded = fair_play.guards(game_id, overview)
    day = overview.daily if overview.result and seats else None
    link = f"{origin}/games/{game_id}" + (f"?invite={game.invite}" if game.invite else "")
    may_announce = me and me == overview.host and overview.status in ("open", "active")
    return render_template(
        "table/parts.html" if request.path.endswith("/table") else "game.html",
        game=game,
        rules=overview.rules,
        terrain=overview.terrain,
        position=game.position,
        picture=draw_board(shown, names, viewer.language),
        names=names,
        history=show.turns(overview, history[-HISTORY_LINES:], viewer),
        earlier_lines=max(0, len(history) - HISTORY_LINES),
        steps=show.turns(overview, quick_moves(history, query.after or overview.version), viewer),
        latest=latest,
        highlights=all_highlights(missed, overview.rules)
        if mine
        else highlights(history, overview.rules),
        news=show.turns(overview, news, viewer),
        before_news=max(earlier, default=None),
        mine=mine,
        seated=bool(seats),
        playing=playing,
        seat=seat,
        holder=holder,
        pass_to=pass_to,
        may_plan=may_plan,
        planning=planning,
        draft=draft,
        no_orders=me and (planning or draft) and drafts.orders_ruled_out(game_id, me),
        rematch=rematches.state(game_id, me) if me and seats and overview.result else None,
        guarded=guarded,
        may_hint=playing and not (planning or guarded) and set(overview.players) == {me},
        daily=dailies.daily(overview.game, day, viewer, origin) if day else None,
        held=[players.person(each, viewer) for each in overview.kept],
        invite=query.invite,
        key=games.replay_key(game_id, overview),
        hook=webhook_view(hooks.of_game(game_id, me).get(), viewer)
        if me and may_announce
        else None,
        embeddable=overview.visibility == "public" and not overview.hidden,
        link=link,
        link_is_local=_only_this_machine(link),
    )


def _has_drafts(rules: AnyGame) -> bool:
    """A game's own page can compose a draft only on a position in which the seat has the turn."""
    return bool(rules.suppose_turn) if rules.page else can_plan(rules)


def _still_holding(
    holder: int | None, to_move: Sequence[int], mine: Sequence[int], history: Sequence[Line]
) -> int | None:
    """A seat keeps a shared screen while it is to move, and to see a secret move's outcome."""
    last = next((line for line in reversed(history) if line.seat == holder), None)
    return holder if holder in to_move or (holder in mine and last and last.in_secret) else None


def _is_news(line: Line, seats: Sequence[int]) -> bool:
    """The set-up is no news, nor is what a player did themselves, such as ask for a takeback."""
    if line.is_move:
        return line.seat is not None
    return line.seat not in seats or line.kind in ("seat_timed_out", "taken_back")


def _only_this_machine(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
