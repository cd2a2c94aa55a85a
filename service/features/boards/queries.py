from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from domain.board.state import Board
from domain.catalogue import GAMES
from domain.events import Json
from domain.kit.workshop import OwnBoard
from domain.messages import Refusal, not_found
from domain.play.schemas import options_of
from domain.schemas import load
from domain.table.events import GameCreated
from domain.table.seating import no_such_board
from projections.board import BOARD, boards_of, listed_boards
from projections.views import derive
from service.eventstore.cursors import Cursor, cut_page
from service.eventstore.projector import Projector
from service.eventstore.views import ViewStore
from service.features.accounts.queries import PlayerQueries, person
from service.features.boards.removal import blanked_if_removed
from service.features.boards.store import Boards, BoardStore
from service.features.boards.views import BoardPageView, BoardSummaryView, BoardView
from service.http.viewer import Viewer

WORKSHOPS = {name: rules.workshop for name, rules in GAMES.items() if rules.workshop}
_BUILT_IN = {board: game for game, each in WORKSHOPS.items() for board in each.built_in}


@dataclass(frozen=True)
class BoardQueries:
    _projector: Projector
    _views: ViewStore
    _store: BoardStore
    _players: PlayerQueries

    def board(self, board: str, viewer: Viewer, revision: int | None = None) -> BoardView:
        """Return a board, or refuse with `not_found` if the viewer may not see it."""
        if board in _BUILT_IN and revision in (None, 1):
            data = WORKSHOPS[_BUILT_IN[board]].built_in[board].data
            return derive(BoardView, _built_in(board, viewer), revisions=[1], data=data)
        state = self._visible([board], viewer).get(board)
        if not state or revision not in (None, *state.revisions):
            raise not_found()
        revision = revision or state.revision
        name, written = self._store.name_and_data(board, state.revisions[revision])
        if not name or not written:  # It was deleted meanwhile.
            raise not_found()
        owner = self._players.person(state.owner, viewer)
        facts = board, name, state.game, revision, state.visibility, owner, state.hidden
        return BoardView(*facts, list(state.revisions), msgspec.json.decode(written))

    def find(self, board: str, viewer: Viewer, revision: int | None = None) -> BoardView | None:
        try:
            return self.board(board, viewer, revision)
        except Refusal:
            return None

    def page(
        self, viewer: Viewer, game: str | None, limit: int, cursor: Cursor | None = None
    ) -> BoardPageView:
        """Return a page of public boards. The first begins with the built-in and own ones."""
        before = cursor and (cursor.rank, Boards.stream(cursor.id))
        public, more = cut_page(self._views.listed(listed_boards(game), limit + 1, before), limit)
        mine = self.ids_of(viewer.id) if viewer.id else []
        first = [] if cursor else [*_BUILT_IN, *mine]
        found = self.summaries([*first, *(each for each in public if each not in mine)], viewer)
        listed = (each for each in found if not each.hidden or each.id in mine)
        return BoardPageView([each for each in listed if game in (None, each.game)], more)

    def summaries(self, boards: Sequence[str], viewer: Viewer) -> list[BoardSummaryView]:
        """Return a summary of each of these boards that the viewer may see."""
        built_in = [_built_in(board, viewer) for board in boards if board in _BUILT_IN]
        states = self._visible([board for board in boards if board not in _BUILT_IN], viewer)
        names = self._store.names([*states])
        known = self._players.names(each.owner for each in states.values())
        owners = {key: person(each.owner, known, viewer) for key, each in states.items()}
        return built_in + [
            derive(BoardSummaryView, states[key], id=key, name=name, owner=owners[key])
            for key, name in zip(states, names, strict=True)
            if name and states[key].game in WORKSHOPS  # Its package may be missing.
        ]

    def to_play_on(self, game: str, options: Json, player: str | None) -> OwnBoard | None:
        """Return the player-made board that a new game's options name, if they name one."""
        options = load(options_of(GAMES[game]), options, "options")
        if "board" not in options or options["board"] in _BUILT_IN:
            return None
        as_a_player = Viewer(player, "en", scopes=("play",))  # A moderator may only look.
        found = self.find(options["board"], as_a_player, options.get("board_revision"))
        if not found or found.game != game:
            raise no_such_board()
        private = found.visibility == "private" or found.hidden
        return OwnBoard(found.id, found.revision, found.data, private)

    def as_shown(self, terms: GameCreated) -> GameCreated:
        """Blank a removed board's words in a game's terms that were kept outside any stream."""
        return blanked_if_removed(self._projector, terms)

    def ids_of(self, player: str) -> list[str]:
        """Return a player's boards as they are now, newest first."""
        ids = self._views.possibly_on(Boards.kind, boards_of(player))
        found = self._projector.documents(Boards.kind, ids, BOARD)
        mine = (key for key, each in found.items() if each.owner == player and not each.deleted)
        return sorted(mine, key=lambda key: (found[key].created_at, key), reverse=True)

    def export(self, player: str) -> list[BoardView]:
        found = (self.find(board, Viewer(player, "en")) for board in self.ids_of(player))
        return [board for board in found if board]

    def _visible(self, boards: Sequence[str], viewer: Viewer) -> dict[str, Board]:
        found = self._projector.documents(Boards.kind, boards, BOARD).items()
        hidden = any(each.hidden for _, each in found)
        moderator = hidden and viewer.acts_as_one_of(self._players.moderators())
        return {key: each for key, each in found if each.is_seen_by(viewer.id, moderator)}


def _built_in(board: str, viewer: Viewer) -> BoardSummaryView:
    name = viewer.localize(WORKSHOPS[_BUILT_IN[board]].built_in[board].title)
    return BoardSummaryView(board, name, _BUILT_IN[board], 1, "public", None, hidden=False)
