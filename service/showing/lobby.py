"""Profiles, and long lists of games a page at a time."""

from datetime import UTC, date, datetime, time

from domain.events import Json
from domain.messages import not_found
from domain.spans import DAY
from domain.timestamps import to_millis
from service.http.context import velodrome
from service.play.reading import Page, Search
from service.showing.games import shown_games


def shown_page(page: Page) -> Json:
    return {"games": shown_games(page.boards), "next": page.next.cursor if page.next else None}


def shown_profile(player: str) -> Json:
    if profile := velodrome().players.profile(player):
        return profile.shown()
    raise not_found()


def shown_archive(query: Json) -> Json:
    if query["player"] and not velodrome().players.names([query["player"]]):
        return shown_page(Page({}, None))  # nobody can look up an erased account's games
    search = Search(
        query["player"],
        query["game"],
        query["mode"],
        since=_midnight(query["first_day"] or date.min),
        until=_midnight(query["last_day"] or date.max) + DAY,
    )
    return shown_page(velodrome().reading.archive(search, query["limit"], query["cursor"]))


def _midnight(day: date) -> int:
    return to_millis(datetime.combine(day, time(), UTC))
