from typing import Annotated

from flask import redirect, render_template, url_for
from msgspec.structs import replace
from werkzeug.wrappers import Response as Redirect

from domain.events import Json
from domain.schemas import Length
from projections.chart import draw_chart
from projections.history import Line
from projections.news import highlights
from projections.overview import GameOverview
from projections.pictures import draw_board
from projections.timeline import Timeline
from service.features.games.access import Seen
from service.features.games.fair_play import FairPlay
from service.features.games.log import GameLog
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.replay.access import MomentQuery, ReplayKeyQuery, may_replay
from service.features.replay.queries import ReplayQueries
from service.features.studies.queries import StudyQueries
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
    log: GameLog,
    show: GamePresenter,
    fair_play: FairPlay,
    studies: StudyQueries,
    origin: Origin,
    query: MomentQuery,
    seen: Seen,
) -> str | Redirect:
    game, overview, viewer = seen
    line, history = replay.timeline(game), log.history(game, overview)
    if not line.turns:
        return redirect(url_for("game_page", game=game, invite=query.invite))
    shown, names = show.game(game, overview, viewer), show.seat_names(overview, viewer)
    version, invite = max(line.turns[0], query.version or 0), shown.invite or query.invite
    [frame] = _frames(show, seen, history, line, replay.overviews(game, overview, [version]))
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
        may_fork=(belongs or not overview.hidden) and not overview.keeps_secrets,
        seat=query.seat,
        guarded=line.table.contested or fair_play.guards(game, overview),
        studies=studies.of(viewer.id, game) if viewer.id and overview.result else [],
        history=show.turns(overview, history, viewer),
        turns=line.turns,
        moves=line.moves,
        last=line.table.version,
        frame=frame,
        rivals=overview.rivals_in_a_fork(seat),
        chart=draw_chart(line.by_move(overview), overview.rules, names, version, viewer.language),
        link=origin
        + url_for(
            "replay_page",
            game=game,
            version=version,
            key=key,
            seat=None if overview.keeps_secrets else query.seat,
        ),
    )


@pages.get("/games/<game>/replay/frames", access=may_replay, limits=(REPLAYS,))
def replay_frames(
    replay: ReplayQueries, log: GameLog, show: GamePresenter, query: FramesQuery, seen: Seen
) -> Json:
    moments = replay.overviews(seen.game, seen.overview, query.versions)
    history, line = log.history(seen.game, seen.overview), replay.timeline(seen.game)
    return {"frames": _frames(show, seen, history, line, moments)}


def _frames(
    show: GamePresenter,
    seen: Seen,
    history: list[Line],
    line: Timeline,
    earlier: list[GameOverview],
) -> list[Json]:
    """Return, for each moment, all that changes on the page from one version to another."""
    _, overview, viewer = seen
    names, moments = show.seat_names(overview, viewer), [replace(e, clock=None) for e in earlier]
    drawn = run_in_thread(lambda: [draw_board(each, names, viewer.language) for each in moments])
    same = {"rules": overview.rules, "terrain": overview.terrain, "names": names}

    def told(version: int) -> list[Line]:
        return [each for each in history if each.version <= version]

    def frame(moment: GameOverview, picture: str) -> Json:
        so_far, settled = told(moment.version), line.settled_at(moment.version)
        whole, shown = settled == moment.version, highlights(so_far, overview.rules)
        then = same | {
            "game": moment if whole else replace(moment, waiting_for=[]),
            "position": moment.position,
            "history": show.turns(overview, so_far[-1:], viewer),
            "highlights": shown if shown[-1:] == so_far[-1:] else [],
            "forks_after": None if whole else show.turns(overview, told(settled)[-1:], viewer),
            "mine": [],
        }
        parts = {
            name: render_template(f"replay/{name}.html", **then).strip() for name in FRAME_PARTS
        }
        facts = {"version": moment.version, "position": moment.position, "settled": settled}
        return facts | parts | {"picture": str(picture)}

    return list(map(frame, moments, drawn))
