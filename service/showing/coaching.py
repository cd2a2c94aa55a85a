"""Hints, reviews and the daily solo."""

from urllib.parse import urlencode

from domain.catalogue import GAMES
from domain.events import Json
from domain.messages import not_found
from domain.table.state import Table
from projections import pictures
from projections.board import board_view
from projections.review import headline, suppose
from service.coaching import reviews
from service.coaching.daily import Daily
from service.coaching.hints import hint
from service.http.context import language, localized, player, public_url, velodrome, viewer_id
from service.showing.games import names_at, shown_game, told
from service.stream_names import game_stream


def shown_hint(game: str) -> Json:
    table, seat, command = hint(velodrome(), game, player().id)
    [line] = told(board_view(table), [headline(table, suppose(table, seat, command).entries)])
    return {"version": table.version, "seat": seat, "command": command, "text": line["text"]}


def hint_picture(game: str) -> str:
    return _picture(*hint(velodrome(), game, player().id))


def shown_review(game: str, invite: str | None) -> Json:
    board = velodrome().reading.board(game, viewer_id(), invite)
    seats, names = reviews.ask(velodrome(), game, board), names_at([board])

    if seats is None:
        return {"status": "pending", "seats": []}
    rules = GAMES[board["game"]]

    def shown(turn: Json) -> Json:
        played, better = told(board, [turn["line"], turn["better_line"]], names)
        return {
            **{key: played[key] for key in ("version", "text")},
            **{key: turn[key] for key in ("before", "gain", "loss")},
            "better": {"command": turn["better"], "text": better["text"]},
        }

    return {
        "unit": localized(rules.appraisal_unit or rules.score_title),
        "status": "ready",
        "seats": [
            {"seat": seat} | {kind: turn and shown(turn) for kind, turn in marks.items()}
            for seat, marks in enumerate(seats)
        ],
    }


def review_picture(game: str, invite: str | None, version: int) -> str:
    board = velodrome().reading.board(game, viewer_id(), invite)
    for seat, marks in enumerate(reviews.ask(velodrome(), game, board) or []):
        for turn in filter(None, marks.values()):
            if turn["line"]["version"] == version:
                before = velodrome().games.tables.at(game_stream(game), turn["before"])
                return _picture(before, seat, turn["better"])
    raise not_found()


def shown_daily(daily: Daily) -> Json:
    """Nothing of the solver's is shown until my attempt is over."""
    shown = {"game": daily.game, "date": daily.date, "attempt": None, "outcome": None}
    me = viewer_id()
    if not me or not (table := daily.find(attempt := daily.attempt_of(me))):
        return shown
    outcome = None
    if table.result:
        invite = velodrome().games.invite(daily.solution)
        outcome = {
            "won": bool(table.result.winners),
            "used": daily.used(attempt),
            "aids": daily.aids(me),
            "solver": {
                "used": daily.used(daily.solution),
                "id": daily.solution,
                "invite": invite,
                "replay": f"{public_url()}/games/{daily.solution}/replay?invite={invite}",
            },
            "share": f"{public_url()}/daily?{urlencode({'game': daily.game})}",
        }
    return shown | {"attempt": shown_game(attempt, board_view(table)), "outcome": outcome}


def _picture(table: Table, seat: int, command: Json) -> str:
    position = table.rules.view(suppose(table, seat, command).table.play)
    return pictures.draw(table.terms.game, table.terms.terrain, position, language())
