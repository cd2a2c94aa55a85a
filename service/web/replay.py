from collections.abc import Iterable
from typing import Annotated

from flask import redirect, render_template, url_for
from msgspec.structs import replace
from werkzeug.wrappers import Response as Redirect

from domain.events import Json
from domain.schemas import Length
from domain.table.state import Table
from projections.chart import draw_chart
from projections.history import Line, highlights
from projections.overview import GameOverview, overview_of
from projections.pictures import draw_board
from projections.timeline import Timeline
from service.features.games.access import Seen
from service.features.games.fair_play import FairPlay
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.replay.access import MomentQuery, ReplayKeyQuery, may_replay
from service.features.replay.queries import ReplayQueries
from service.http.limits import MINUTE, Rate
from service.http.requests import Positive
from service.http.routes import Routes
from service.http.viewer import Origin
from service.runtime.threads import run_in_thread

pages = Routes(prefix="")
MOST_FRAMES = 24
FRAME_PARTS = "moment", "caption", "overlay", "panel", "start"  # Each fills the element of its id.
REPLAYS = Rate("replays", MINUTE, player=600, address=3000)


class FramesQuery(ReplayKeyQuery):
    versions: Annotated[
        tuple[Positive, ...], Length(1, MOST_FRAMES), {"pre_load": lambda text: text.split(",")}
    ]


@pages.get("/games/<game>/replay", access=may_replay, limits=(REPLAYS,))
def replay_page(
    replay: ReplayQueries,
    games: GameQueries,
    show: GamePresenter,
    fair_play: FairPlay,
    origin: Origin,
    query: MomentQuery,
    seen: Seen,
) -> str | Redirect:
    game, overview, viewer = seen
    line, history = replay.timeline(game), games.history(game, overview)
    if not line.turns:
        return redirect(url_for("game_page", game=game, invite=query.invite))
    shown, names = show.game(game, overview, viewer), show.seat_names(overview, viewer)
    version, invite = max(line.turns[0], query.version or 0), shown.invite or query.invite
    [frame] = _frames(show, seen, history, line, replay.tables(game, [version]))
    seat = next(iter(overview.seats_of(viewer.id)), 0)
    key, belongs = games.replay_key(game, overview), viewer.id and overview.belongs_to(viewer.id)
    return render_template(
        "replay/replay.html",
        game=shown,
        rules=overview.rules,
        terrain=overview.terrain,
        names=names,
        invite=invite,
        key=key,
        only_the_replay=bool(key and query.key and not belongs),
        may_fork=belongs or not overview.hidden,
        guarded=line.table.contested or fair_play.guards(game, overview),
        history=show.turns(overview, history, viewer),
        turns=line.turns,
        moves=line.moves,
        last=line.table.version,
        frame=frame,
        rivals=overview.rivals_in_a_fork(seat),
        chart=draw_chart(
            line.by_move(), overview.rules.score_title, names, version, viewer.language
        ),
        link=origin + url_for("replay_page", game=game, version=version, key=key),
    )


@pages.get("/games/<game>/replay/frames", access=may_replay, limits=(REPLAYS,))
def replay_frames(
    replay: ReplayQueries, games: GameQueries, show: GamePresenter, query: FramesQuery, seen: Seen
) -> Json:
    tables = replay.tables(seen.game, query.versions)
    history, line = games.history(seen.game, seen.overview), replay.timeline(seen.game)
    return {"frames": _frames(show, seen, history, line, tables)}


def _frames(
    show: GamePresenter, seen: Seen, history: list[Line], line: Timeline, tables: Iterable[Table]
) -> list[Json]:
    """Return, for each table, all that changes on the page from one version to another."""
    _, overview, viewer = seen
    moments = [replace(overview_of(table), clock=None) for table in tables]
    drawn = run_in_thread(lambda: [draw_board(each, viewer.language) for each in moments])
    names = show.seat_names(overview, viewer)
    same = {"rules": overview.rules, "terrain": overview.terrain, "names": names}

    def told(version: int) -> list[Line]:
        return [each for each in history if each.version <= version]

    def frame(moment: GameOverview, picture: str) -> Json:
        so_far, settled = told(moment.version), line.settled_at(moment.version)
        whole, shown = settled == moment.version, overview.rules.highlights
        then = same | {
            "game": moment if whole else replace(moment, waiting_for=[]),
            "position": moment.position,
            "history": show.turns(overview, so_far[-1:], viewer),
            "highlights": highlights(so_far, shown) if so_far and so_far[-1].kind in shown else [],
            "forks_after": None if whole else show.turns(overview, told(settled)[-1:], viewer),
            "mine": [],
        }
        parts = {
            name: render_template(f"replay/{name}.html", **then).strip() for name in FRAME_PARTS
        }
        facts = {"version": moment.version, "position": moment.position, "settled": settled}
        return facts | parts | {"picture": str(picture)}

    return list(map(frame, moments, drawn))
