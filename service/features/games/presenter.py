"""Adds what is not stored with a game: names, clocks as they stand now, and the viewer's part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from msgspec import UNSET

from domain.events import Json
from domain.table.clock import PausesOf
from domain.table.state import Table
from domain.table.unit_of_work import UnitOfWork
from domain.timestamps import to_rfc3339
from projections import history
from projections.board import Board, board_view
from projections.clocks import clock_now
from projections.names import Directory, seat_names
from projections.views import derive
from service.features.accounts.queries import PlayerQueries, person
from service.features.clocks.queries import ClockQueries
from service.features.games.queries import GameQueries
from service.features.games.views import GameSummaryView, GameView, SeatView, TurnView
from service.http.viewer import Viewer
from service.runtime.clock import Now


def for_rating(board: Board) -> bool:
    """Whether the game, or its rematch, is rated if people take its free seats."""
    unusual = board.hot_seat or board.given_position or board.imported or board.forked_from
    with_bots = any(seat.bot and not seat.player for seat in board.seats)
    return len(board.seats) > 1 and not (board.casual or unusual or with_bots)


@dataclass
class GamePresenter:
    _games: GameQueries
    _players: PlayerQueries
    _clocks: ClockQueries
    _now: Now

    def game(self, game: str, state: Board | Table, viewer: Viewer) -> GameView:
        board = state if isinstance(state, Board) else board_view(state)
        names = self._players.names(board.players)
        return derive(
            GameView, board, **self._added(game, board, viewer, names, self._clocks.pauses_of)
        )

    def summaries(self, boards: Mapping[str, Board], viewer: Viewer) -> list[GameSummaryView]:
        names = self._players.names(each for board in boards.values() for each in board.players)
        pauses_of = cache(self._clocks.pauses_of)
        return [
            derive(GameSummaryView, board, **self._added(game, board, viewer, names, pauses_of))
            for game, board in boards.items()
        ]

    def seat_names(self, board: Board, viewer: Viewer) -> list[str]:
        return seat_names(board, self._players.names(board.players).marked(), viewer.language)

    def turns(self, board: Board, lines: Sequence[history.Line], viewer: Viewer) -> list[TurnView]:
        names = (
            self._players.names([*board.players, *(line.was for line in lines)]).marked()
            if lines
            else {}
        )
        return [
            derive(
                TurnView,
                line,
                at=to_rfc3339(line.at),
                text=history.in_words(line, board, names, viewer.language),
            )
            for line in lines
        ]

    def outcome(self, uow: UnitOfWork, viewer: Viewer) -> list[str]:
        """What a preview would do, in sentences."""
        lines = history.extend([], uow.table.rules, uow.entries)
        return [turn.text for turn in self.turns(board_view(uow.table), lines, viewer)]

    def plan(self, uow: UnitOfWork, viewer: Viewer) -> str:
        lines = history.extend([], uow.table.rules, uow.entries)
        return history.in_prospect(lines, board_view(uow.table), viewer.language)

    def _added(
        self, game: str, board: Board, viewer: Viewer, names: Directory, pauses_of: PausesOf
    ) -> Json:
        awaits, private = board.awaits(viewer.id), board.visibility == "private"
        return {
            "id": game,
            "seats": [
                SeatView(
                    person(seat.player, names, viewer) if seat.player else None,
                    seat.bot,
                    seat.retired,
                )
                for seat in board.seats
            ],
            "clock": clock_now(board, self._now(), pauses_of),
            "awaits": awaits,
            "your_turn": awaits == "move",
            "for_rating": for_rating(board),
            "may_delete": bool(board.importer) and board.importer == viewer.id,
            "created_at": to_rfc3339(board.created_at),
            "updated_at": to_rfc3339(board.updated_at),
            "finished_at": to_rfc3339(board.finished_at),
            "invite": self._games.invite(game)
            if private and viewer.id in board.players and "play" in viewer.scopes
            else UNSET,
        }
