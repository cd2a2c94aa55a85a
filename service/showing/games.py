"""Games and their histories."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from domain.events import Json
from domain.messages import Refusal
from domain.table.clock import PausesOf
from domain.table.state import Table
from domain.table.unit_of_work import UnitOfWork
from domain.timestamps import to_rfc3339
from projections import history
from projections.board import awaits, board_view, seats_of, waits_on
from projections.clocks import clock_now
from projections.names import ERASED, seat_names
from service.http.context import language, localized, velodrome, viewer_id


def names_at(boards: Iterable[Json]) -> dict[str, str]:
    return velodrome().players.names(seat["player"] for board in boards for seat in board["seats"])


def person(player: str | None, names: Mapping[str, str]) -> Json | None:
    return {"id": player, "name": names.get(player) or localized(ERASED)} if player else None


def shown_game(game: str, board: Json) -> Json:
    return _shown(game, board, names_at([board]), velodrome().timekeeping.pauses_of)


def shown_after_a_move(game: str, table: Table) -> Json:
    """A burst of moves at one table looks up its players' names once."""
    service = velodrome()
    names = service.players.recent_names.including([s.player for s in table.seats if s.player])
    return _shown(game, board_view(table), names, service.timekeeping.pauses_of)


def shown_games(boards: Mapping[str, Json]) -> list[Json]:
    names, pauses_of = names_at(boards.values()), cache(velodrome().timekeeping.pauses_of)
    shown = [_shown(game, board, names, pauses_of) for game, board in boards.items()]
    return [{key: value for key, value in game.items() if key != "position"} for game in shown]


def _shown(game: str, board: Json, names: Mapping[str, str], pauses_of: PausesOf) -> Json:
    shown = {"id": game, **board, "awaits": awaits(board, viewer_id())}
    shown["your_turn"] = waits_on(board, viewer_id())
    shown["may_delete"] = bool(board["importer"]) and board["importer"] == viewer_id()
    del shown["terrain"], shown["deleted"], shown["importer"]
    shown["seats"] = [seat | {"player": person(seat["player"], names)} for seat in board["seats"]]
    shown["clock"] = board["clock"] and clock_now(board, velodrome().now(), pauses_of)
    for moment in ("created_at", "updated_at", "finished_at"):
        shown[moment] = to_rfc3339(board[moment])
    if board["visibility"] == "private" and seats_of(board, viewer_id()):
        shown["invite"] = velodrome().games.invite(game)
    return shown


def my_games(player: str, limit: int) -> list[Json]:
    games = shown_games(velodrome().reading.games_of(player, limit))
    return sorted(games, key=lambda game: not game["your_turn"])  # the lists may lag a moment


def awaiting_me(player: str, limit: int) -> list[Json]:
    """The nearest deadline first, and then the longest wait."""

    def urgency(game: Json) -> tuple[bool, str]:
        seats = [seat["player"] and seat["player"]["id"] for seat in game["seats"]]
        deadlines = zip(seats, game["clock"]["deadlines"], strict=True) if game["clock"] else ()
        nearest = min((at for who, at in deadlines if at and who == player), default="")
        return not nearest, nearest

    return sorted(shown_games(velodrome().reading.awaiting(player, limit)), key=urgency)


def told(board: Json, lines: Sequence[Json], names: Mapping[str, str] | None = None) -> list[Json]:
    tongue = language()
    called = seat_names(board, names_at([board]) if names is None else names, tongue)
    replaced = velodrome().players.names(line.get("was") for line in lines)
    return [
        line
        | {
            "at": to_rfc3339(line["at"]),
            "text": history.in_words(line, board, called, replaced, tongue),
        }
        for line in lines
    ]


def outcome_of(uow: UnitOfWork) -> list[str]:
    """What a preview would do, in sentences."""
    lines = history.extend([], uow.table.rules, uow.entries)
    return [line["text"] for line in told(board_view(uow.table), lines)]


def shown_draft(game: str, player: str) -> Json | None:
    draft = velodrome().drafts.find(game, player)
    if not draft:
        return None
    if isinstance(draft.outcome, Refusal):
        verdict = {
            "legal": False,
            "code": draft.outcome.code,
            "text": localized(draft.outcome.reason),
        }
    else:
        verdict = {"legal": True, "code": None, "text": " ".join(outcome_of(draft.outcome))}
    return {"commands": draft.commands} | verdict
