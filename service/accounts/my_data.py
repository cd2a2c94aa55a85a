"""All that is kept about a player: finding it, handing it over, and erasing it."""

from collections.abc import Callable

from domain.events import Json
from domain.messages import not_found
from projections import listings
from projections.board import is_theirs
from service.accounts.players import Player
from service.lanes import VIEWS
from service.stream_names import id_of, only
from service.wiring import Velodrome


def account(velodrome: Velodrome, player: Player) -> Json:
    if not (profile := velodrome.players.profile(player.id)):
        raise not_found()
    return profile.shown() | {
        "has_password": velodrome.sign_ins.has_password(player.id),
        "tokens": [token.shown() for token in velodrome.sign_ins.tokens.of(player.id)],
    }


def games(velodrome: Velodrome, player: str) -> dict[str, Json]:
    return _boards(velodrome, player, listings.my_turn, listings.my_live, listings.my_past)


def withdraw(velodrome: Velodrome, player: str) -> None:
    """Tournaments come first, or the end of a game could draw the player into the next round."""
    store = velodrome.store
    behind = only("tournament", store.marks.marked(VIEWS))
    store.views.write(velodrome.projector.project(behind))
    velodrome.desk.forget(player)
    for tournament in velodrome.desk.export(player):
        velodrome.flow.settle_tables(tournament)  # or a game yet to be made would seat them
    for game, board in _boards(
        velodrome, player, listings.my_turn, listings.my_live, listings.my_calls
    ).items():
        if not board["imported"]:
            velodrome.games.withdraw(game, player)


def erase(velodrome: Velodrome, player: Player) -> None:
    """The account goes last, so that after a failure its owner can ask again."""
    withdraw(velodrome, player.id)
    for game, board in games(velodrome, player.id).items():
        if board["imported"]:
            velodrome.records.delete(game, player.id)
    for keeper in velodrome.personal.values():
        keeper.forget(player.id)
    velodrome.players.erase(player)
    velodrome.store.purge_erased()


def _boards(velodrome: Velodrome, player: str, *lists: Callable[[str], str]) -> dict[str, Json]:
    # The lists lag, and a game that they lack is still marked. The marks are read first, since a
    # worker lists a game before it clears the mark.
    store = velodrome.store
    found = [id_of(stream) for stream in only("game", store.marks.marked(VIEWS))]
    for name in (each(player) for each in lists):
        found += velodrome.reading.listed(name, store.views.size(name) + 1)
    boards = velodrome.reading.boards(list(dict.fromkeys(found)))
    return {
        game: board
        for game, board in boards.items()
        if is_theirs(board, player) or player in board["invited"]
    }
