from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from functools import partial
from typing import Annotated, NamedTuple

from domain.spans import DAY
from domain.table.seating import board_of
from domain.timestamps import to_millis
from projections import listings
from projections.overview import GameOverview
from projections.views import about
from service.eventstore.cursors import MOST_SIFTED, Cursor, cut_page, sift_page
from service.eventstore.views import ViewStore
from service.features.accounts.queries import PlayerQueries
from service.features.accounts.store import Blocks
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.games.store import Tables
from service.features.games.views import GameListView, GameSummaryView
from service.http.viewer import Viewer

Filter = Callable[[GameOverview], bool]


class GamePageView(GameListView, frozen=True):
    next: Annotated[str | None, about("A cursor, or null on the last page. Any page may be short.")]


class Search(NamedTuple):
    """A search says what is wanted from the archive. A field that is None matches any game."""

    player: str | None = None
    game: str | None = None
    mode: str | None = None
    first_day: date | None = None
    last_day: date | None = None
    winner: str | None = None
    board: str | None = None
    people_only: bool = False

    @property
    def is_shelved(self) -> bool:
        """Say whether the archive's lists hold just the matching games, so that none is sifted."""
        return not (self.winner or self.board or self.people_only)

    def finds(self, overview: GameOverview) -> bool:
        if not (overview.on_public_record and overview.status == "finished" and overview.result):
            return False
        winners = [overview.seats[seat].player for seat in overview.result.winners]
        return (
            self.game in (None, overview.game)
            and self.mode in (None, overview.options["mode"])
            and self.board in (None, board_of(overview.rules, overview.options))
            and self.player in (None, *overview.players)
            and self.winner in (None, *winners)
            and not (self.people_only and len(overview.players) < len(overview.seats))
        )


@dataclass
class LobbyQueries:
    _games: GameQueries
    _show: GamePresenter
    _players: PlayerQueries
    _blocks: Blocks
    _views: ViewStore

    def lobby(
        self, viewer: Viewer, status: str, game: str | None, limit: int, cursor: Cursor | None
    ) -> GamePageView:
        found = self._views.listed(listings.lobby(status, game), limit + 1, _place(cursor))
        blocked = self._blocks.of(viewer.id) if viewer.id and status == "open" else []

        def belongs(overview: GameOverview) -> bool:
            return overview.status == status and overview.public and overview.host not in blocked

        return self._page(viewer, found, limit, belongs)

    def archive(
        self,
        viewer: Viewer,
        search: Search,
        limit: int,
        cursor: Cursor | None,
        among: Mapping[str, int] | None = None,
    ) -> GamePageView:
        found, more = self.search(search, limit, cursor, among)
        return GamePageView(self._show.summaries(found, viewer), more)

    def search(
        self, search: Search, limit: int, cursor: Cursor | None, among: Mapping[str, int] | None
    ) -> tuple[dict[str, GameOverview], str | None]:
        """Search finished games, or only those in `among`, which gives the time each ended."""
        named = {search.player, search.winner} - {None}
        if len(self._players.names(named)) < len(named):
            return {}, None  # Nobody can look up an erased account's games.
        since = _midnight(search.first_day or date.min)
        end = _midnight(search.last_day or date.max) + DAY, ""
        end = min(end, _place(cursor) or end)
        if among is None:
            shelves = listings.shelves(search.winner or search.player, search.game, search.mode)
            most = (limit if search.is_shelved else MOST_SIFTED) + 1
            found = [each for name in shelves for each in self._views.listed(name, most, end)]
        else:
            found = [(at, Tables.stream(game)) for game, at in among.items()]
        found = sorted((each for each in found if (since, "") <= each < end), reverse=True)
        if among is None and search.is_shelved:
            games, more = cut_page(found, limit)
            return self._matching(search.finds, games), more
        return sift_page(found, limit, partial(self._matching, search.finds))

    def finished_by(
        self, viewer: Viewer, player: str, limit: int, cursor: Cursor | None
    ) -> GamePageView:
        if player != viewer.id:
            return self.archive(viewer, Search(player), limit, cursor)
        found = self._views.listed(listings.my_past(player), limit + 1, _place(cursor))
        return self._page(viewer, found, limit, lambda overview: overview.belongs_to(player))

    def my_games(self, viewer: Viewer, limit: int) -> list[GameSummaryView]:
        overviews = self._games.games_of(viewer.id, limit) if viewer.id else {}
        # They are sorted again, since the lists may lag a moment.
        return sorted(self._show.summaries(overviews, viewer), key=lambda game: not game.your_turn)

    def awaiting_me(self, viewer: Viewer, limit: int) -> list[GameSummaryView]:
        """Return the games that wait on the viewer, by nearest deadline and then longest wait."""
        overviews = self._games.awaiting(viewer.id, limit) if viewer.id else {}

        def urgency(game: GameSummaryView) -> tuple[bool, str]:
            mine = overviews[game.id].seats_of(viewer.id)
            deadlines = [game.clock.deadlines[seat] for seat in mine] if game.clock else []
            nearest = min(filter(None, deadlines), default="")
            return not nearest, nearest

        return sorted(self._show.summaries(overviews, viewer), key=urgency)

    def _page(
        self, viewer: Viewer, found: Sequence[tuple[int, str]], limit: int, belongs: Filter
    ) -> GamePageView:
        games, cursor = cut_page(found, limit)
        return GamePageView(self._show.summaries(self._matching(belongs, games), viewer), cursor)

    def _matching(self, belongs: Filter, games: list[str]) -> dict[str, GameOverview]:
        """Return the games that still belong on a list, since a list may lag."""
        return {game: each for game, each in self._games.overviews(games).items() if belongs(each)}


def _place(cursor: Cursor | None) -> tuple[int, str] | None:
    return (cursor.rank, Tables.stream(cursor.id)) if cursor else None


def _midnight(day: date) -> int:
    return to_millis(datetime.combine(day, time(), UTC))
