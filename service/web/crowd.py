"""A page that a crowd reads is drawn once for each version, but for each reader's own part."""

from collections.abc import Callable, Hashable

from flask import current_app, request
from markupsafe import Markup
from msgspec.structs import asdict

from domain.events import Json
from service.features.tournaments.partners import PartnerRequests
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.snapshots import Snapshot, Snapshots
from service.features.tournaments.views import TournamentView
from service.http.requests import InviteQuery
from service.http.viewer import Viewer
from service.runtime.memo import Memo
from service.runtime.threads import run_in_thread

# The larger the field, the longer the time over which its phones spread their fetches.
SPREAD_MILLISECONDS_EACH = 2


def drawn_once(template: str, version: Hashable, context: Callable[[], Json]) -> str:
    """Draw a template in a thread, once for all who ask for this version with this query."""
    drawings: Memo = current_app.extensions["drawings"]
    draw = current_app.jinja_env.get_template(template).render
    key = version, template, request.query_string
    return drawings.get(key, lambda: run_in_thread(lambda: draw(context())))


def for_anybody(snapshot: Snapshot, shown: TournamentView) -> Json:
    """Return what a tournament's templates need, but for the reader's own part."""
    return {
        "t": shown,
        "entrants": snapshot.field.by_id,
        "rounds": snapshot.rounds,
        "spread": SPREAD_MILLISECONDS_EACH * len(snapshot.field.by_id),
        "myself": None,
        **asdict(snapshot.standings),
    }


class TournamentPage:
    def __init__(
        self, snapshot: Snapshot, shown: TournamentView, viewer: Viewer, requests: PartnerRequests
    ) -> None:
        self.snapshot = snapshot
        self._viewer, self._myself = viewer, snapshot.field.entry_of(viewer.id)
        self._asking = requests.unblocked(viewer.id or "", snapshot.field.asking(viewer.id))
        self.public = for_anybody(snapshot, shown)

    def context(self) -> Json:
        """Return the values for the template that is drawn for each reader."""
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
        """Draw a template without saying who reads it, and then mark the reader's rows by id."""
        html = drawn_once(template, self.snapshot.key, lambda: self.public | more())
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
    """Admit whoever may see the tournament."""
    found = queries.visible(tournament, viewer.id, query.invite)
    snapshot = snapshots.of(tournament, found, viewer)
    shown = queries.tournament(tournament, snapshot.overview, Viewer(None, viewer.language))
    return TournamentPage(snapshot, shown, viewer, requests)
