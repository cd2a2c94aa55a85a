"""A tournament's pages, of which all but the reader's own part is drawn once for each version."""

from collections.abc import Callable

from flask import current_app, request
from markupsafe import Markup
from msgspec.structs import asdict

from domain.events import Json
from projections.tournament_views import Overview
from service.features.tournaments.partners import PartnerRequests
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.snapshots import Snapshots
from service.http.requests import InviteQuery
from service.http.viewer import Viewer
from service.runtime.memo import Memo
from service.runtime.threads import run_in_thread

# The larger the field, the longer the time over which its phones spread their fetches.
SPREAD_MILLISECONDS_EACH = 2


class TournamentPage:
    def __init__(
        self,
        queries: TournamentQueries,
        snapshots: Snapshots,
        requests: PartnerRequests,
        viewer: Viewer,
        tournament: str,
        found: Overview,
    ) -> None:
        self.snapshot = snapshot = snapshots.of(tournament, found, viewer)
        self._viewer, self._myself = viewer, snapshot.field.entry_of(viewer.id)
        self._asking = requests.unblocked(viewer.id or "", snapshot.field.asking(viewer.id))
        self.public: Json = {
            "t": queries.tournament(tournament, snapshot.overview, Viewer(None, viewer.language)),
            "entrants": snapshot.field.by_id,
            "rounds": snapshot.rounds,
            "spread": SPREAD_MILLISECONDS_EACH * len(snapshot.field.by_id),
            **asdict(snapshot.standings),
        }

    def context(self) -> Json:
        """For the template that is drawn for each reader."""
        snapshot, myself, me = self.snapshot, self._myself, self._viewer.id
        return self.public | {
            "myself": myself,
            "asking": self._asking,
            "my_standing": myself and snapshot.standing_of.get(myself.id),
            "my_claim": next((c for c in snapshot.overview.claims if c.player == me), None),
            "unclaimed": snapshot.field.has_unclaimed,
            "admin": me in snapshot.overview.admins,
        }

    def shared(self, template: str, more: Callable[[], Json] = dict) -> Markup:
        """The template is not told who is reading. It marks each entrant's rows with their id."""
        drawings: Memo = current_app.extensions["drawings"]
        draw = current_app.jinja_env.get_template(template).render
        html = drawings.get(
            (self.snapshot.key, template, request.query_string),
            lambda: run_in_thread(lambda: draw(self.public | more(), myself=None)),
        )
        if self._myself:
            mark = f'data-entrant="{self._myself.id}" class="'
            html = html.replace(mark, f"{mark}me")
        return Markup(html)  # noqa: S704 - the template has escaped it


def tournament_page_of(
    queries: TournamentQueries,
    snapshots: Snapshots,
    requests: PartnerRequests,
    viewer: Viewer,
    tournament: str,
    query: InviteQuery,
) -> TournamentPage:
    """The access of whoever may see the tournament."""
    found = queries.visible(tournament, viewer.id, query.invite)
    return TournamentPage(queries, snapshots, requests, viewer, tournament, found)
