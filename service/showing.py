"""Views as a reader sees them: with names, dates and sentences filled in."""

from collections.abc import Iterable, Mapping

from domain.events import Json
from projections import history
from projections.board import seats_of, waits_on
from projections.language import speak
from projections.names import ERASED, seat_names
from projections.timestamps import written
from service.context import language, spoken, velodrome, viewer_id


def names_at(boards: Iterable[Json]) -> dict[str, str]:
    return velodrome().players.names(seat["player"] for board in boards for seat in board["seats"])


def person(player: str | None, names: Mapping[str, str]) -> Json | None:
    return {"id": player, "name": names.get(player) or spoken(ERASED)} if player else None


def shown_game(game: str, board: Json, names: Mapping[str, str] | None = None) -> Json:
    names = names_at([board]) if names is None else names
    shown = {"id": game, **board, "your_turn": waits_on(board, viewer_id())}
    del shown["terrain"]
    shown["seats"] = [seat | {"player": person(seat["player"], names)} for seat in board["seats"]]
    for moment in ("created_at", "updated_at", "finished_at"):
        shown[moment] = written(board[moment])
    if board["visibility"] == "private" and seats_of(board, viewer_id()):
        shown["invite"] = velodrome().games.invite(game)
    return shown


def shown_games(boards: Mapping[str, Json]) -> list[Json]:
    names = names_at(boards.values())
    shown = [shown_game(game, board, names) for game, board in boards.items()]
    return [{key: value for key, value in game.items() if key != "position"} for game in shown]


def my_games(player: str, limit: int) -> list[Json]:
    games = shown_games(velodrome().reading.games_of(player, limit))
    return sorted(games, key=lambda game: not game["your_turn"])  # the lists may lag a moment


def told(board: Json, lines: Iterable[Json], names: Mapping[str, str] | None = None) -> list[Json]:
    tongue = language()
    called = seat_names(board, names_at([board]) if names is None else names, tongue)
    return [
        line | {"at": written(line["at"]), "text": speak(history.tell(line, board), tongue, called)}
        for line in lines
    ]
