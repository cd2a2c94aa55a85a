"""The presenter adds what a game doesn't store: names, running clocks and the viewer's part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from markupsafe import Markup
from msgspec import UNSET

from domain.events import Json
from domain.table.audience import sight_of
from domain.table.clock import PausesOf
from domain.table.state import Table
from domain.table.unit_of_work import UnitOfWork
from domain.timestamps import to_rfc3339
from projections import history
from projections.clocks import clock_now
from projections.log import event_views
from projections.names import Directory, seat_names
from projections.overview import GameOverview, overview_of
from projections.pictures import draw_board
from projections.views import derive
from service.features.accounts.queries import PlayerQueries, person
from service.features.clocks.queries import ClockQueries
from service.features.games.queries import GameQueries
from service.features.games.views import GameSummaryView, GameView, PreviewView, SeatView, TurnView
from service.http.viewer import Viewer
from service.runtime.clock import Now


def for_rating(overview: GameOverview) -> bool:
    """Return whether the game, or its rematch, is rated if people take its free seats."""
    copied = overview.given_position or overview.imported or overview.forked_from
    with_bots = any(seat.bot and not seat.player for seat in overview.seats)
    unrated = overview.casual or overview.hot_seat or copied or with_bots
    return len(overview.seats) > 1 and not unrated


@dataclass
class GamePresenter:
    _games: GameQueries
    _players: PlayerQueries
    _clocks: ClockQueries
    _now: Now

    def game(
        self, game: str, state: GameOverview | Table, viewer: Viewer, seat: int | None = None
    ) -> GameView:
        """Show a game. Of a table it shows what the viewer may see, from any `seat` they name."""
        overview = _seen(state, viewer, seat) if isinstance(state, Table) else state
        names = self._players.names(overview.players)
        added = self._added(game, overview, viewer, names, self._clocks.pauses_of)
        return derive(GameView, overview, **added)

    def summaries(
        self, overviews: Mapping[str, GameOverview], viewer: Viewer
    ) -> list[GameSummaryView]:
        names = self._players.names(who for each in overviews.values() for who in each.players)
        pauses_of = cache(self._clocks.pauses_of)
        return [
            derive(GameSummaryView, each, **self._added(game, each, viewer, names, pauses_of))
            for game, each in overviews.items()
        ]

    def seat_names(self, overview: GameOverview, viewer: Viewer) -> list[str]:
        return seat_names(overview, self._players.names(overview.players).marked(), viewer.language)

    def turns(
        self, overview: GameOverview, lines: Sequence[history.Line], viewer: Viewer
    ) -> list[TurnView]:
        players = [*overview.players, *(line.was for line in lines)]
        names = self._players.names(players).marked() if lines else {}

        def turn(line: history.Line) -> TurnView:
            text = history.in_words(line, overview, names, viewer.language)
            return derive(TurnView, line, at=to_rfc3339(line.at), text=text)

        return [*map(turn, lines)]

    def picture(self, overview: GameOverview, viewer: Viewer) -> Markup:
        return draw_board(overview, self.seat_names(overview, viewer), viewer.language)

    def preview(self, uow: UnitOfWork, viewer: Viewer, seat: int | None = None) -> PreviewView:
        """Show what commands that were not stored would do."""
        overview = _seen(uow.table, viewer, seat)
        lines = history.lines_of(uow.start, uow.entries, overview.sight)
        return PreviewView(
            *(overview.version, overview.position),
            events=event_views(uow.entries, overview.sight),
            result=overview.result,
            text=[turn.text for turn in self.turns(overview, lines, viewer)],
            plan=history.in_prospect(
                lines, overview, self.seat_names(overview, viewer), viewer.language
            ),
        )

    def _added(
        self, game: str, overview: GameOverview, viewer: Viewer, names: Directory, pauses: PausesOf
    ) -> Json:
        awaits, private = overview.awaits(viewer.id), overview.visibility == "private"
        may_invite = private and viewer.id in overview.players and "play" in viewer.scopes
        return {
            "id": game,
            "seats": [
                SeatView(person(s.player, names, viewer) if s.player else None, s.bot, s.retired)
                for s in overview.seats
            ],
            "clock": clock_now(overview, self._now(), pauses),
            "awaits": awaits,
            "your_turn": awaits == "move",
            "for_rating": for_rating(overview),
            "may_delete": bool(overview.importer) and overview.importer == viewer.id,
            "created_at": to_rfc3339(overview.created_at),
            "updated_at": to_rfc3339(overview.updated_at),
            "finished_at": to_rfc3339(overview.finished_at),
            "invite": self._games.invite(game) if may_invite else UNSET,
        }


def _seen(table: Table, viewer: Viewer, seat: int | None) -> GameOverview:
    return overview_of(table, sight_of(table, viewer.id, seat if table.keeps_secrets else None))
