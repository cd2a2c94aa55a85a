"""Lists of games: the lobby, the archive, and a player's own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import Annotated, NamedTuple

from domain.spans import DAY
from domain.timestamps import to_millis
from projections import listings
from projections.overview import GameOverview
from projections.views import about
from service.eventstore.cursors import Cursor, cut_page, sift_page
from service.eventstore.views import ViewStore
from service.features.accounts.queries import PlayerQueries
from service.features.accounts.store import Blocks
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.games.store import Tables
from service.features.games.views import GameListView, GameSummaryView
from service.http.viewer import Viewer


class GamePageView(GameListView, frozen=True):
    next: Annotated[str | None, about("Null on the last page only: an earlier one may be short.")]


class Search(NamedTuple):
    """What is wanted from the archive. None is any."""

    player: str | None = None
    game: str | None = None
    mode: str | None = None
    first_day: date | None = None
    last_day: date | None = None

    def finds(self, overview: GameOverview) -> bool:
        kind = self.game in (None, overview.game) and self.mode in (None, overview.options["mode"])
        public = overview.on_public_record and overview.status == "finished"
        return public and kind and self.player in (None, *overview.players)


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
        return self._page(
            viewer,
            found,
            limit,
            lambda overview: (
                overview.status == status and overview.public and overview.host not in blocked
            ),
        )

    def archive(
        self,
        viewer: Viewer,
        search: Search,
        limit: int,
        cursor: Cursor | None,
        among: Mapping[str, int] | None = None,
    ) -> GamePageView:
        """`among` keeps the search to some games, which come with the times that they ended."""
        if search.player and not self._players.names([search.player]):
            return GamePageView([], None)  # nobody can look up an erased account's games
        since = _midnight(search.first_day or date.min)
        end = _midnight(search.last_day or date.max) + DAY, ""
        end = min(end, _place(cursor) or end)
        if among is None:
            shelves = listings.shelves(search.player, search.game, search.mode)
            found = [each for name in shelves for each in self._views.listed(name, limit + 1, end)]
        else:
            found = [(at, Tables.stream(game)) for game, at in among.items()]
        found = sorted((each for each in found if (since, "") <= each < end), reverse=True)
        if among is None:
            return self._page(viewer, found, limit, search.finds)

        def read(games: list[str]) -> dict[str, GameOverview]:
            return {
                key: each
                for key, each in self._games.overviews(games).items()
                if search.finds(each)
            }

        kept, more = sift_page(found, limit, read)
        return GamePageView(self._show.summaries(kept, viewer), more)

    def finished_by(
        self, viewer: Viewer, player: str, limit: int, cursor: Cursor | None
    ) -> GamePageView:
        if player != viewer.id:
            return self.archive(viewer, Search(player), limit, cursor)
        found = self._views.listed(listings.my_past(player), limit + 1, _place(cursor))
        return self._page(viewer, found, limit, lambda overview: overview.belongs_to(player))

    def my_games(self, viewer: Viewer, limit: int) -> list[GameSummaryView]:
        games = self._show.summaries(
            self._games.games_of(viewer.id, limit) if viewer.id else {}, viewer
        )
        return sorted(games, key=lambda game: not game.your_turn)  # the lists may lag a moment

    def awaiting_me(self, viewer: Viewer, limit: int) -> list[GameSummaryView]:
        """The nearest deadline first, and then the longest wait."""
        overviews = self._games.awaiting(viewer.id, limit) if viewer.id else {}

        def urgency(game: GameSummaryView) -> tuple[bool, str]:
            mine = overviews[game.id].seats_of(viewer.id)
            deadlines = [game.clock.deadlines[seat] for seat in mine] if game.clock else []
            nearest = min(filter(None, deadlines), default="")
            return not nearest, nearest

        return sorted(self._show.summaries(overviews, viewer), key=urgency)

    def _page(
        self,
        viewer: Viewer,
        found: Sequence[tuple[int, str]],
        limit: int,
        belongs: Callable[[GameOverview], bool],
    ) -> GamePageView:
        """A list may lag, so each game is asked whether it still `belongs` there."""
        games, cursor = cut_page(found, limit)
        kept = {
            game: overview
            for game, overview in self._games.overviews(games).items()
            if belongs(overview)
        }
        return GamePageView(self._show.summaries(kept, viewer), cursor)


def _place(cursor: Cursor | None) -> tuple[int, str] | None:
    return (cursor.rank, Tables.stream(cursor.id)) if cursor else None


def _midnight(day: date) -> int:
    return to_millis(datetime.combine(day, time(), UTC))
