"""All that an open game page must hear of, on one stream: a browser allows a site only six."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import inf
from typing import NamedTuple

from domain.events import Json
from domain.log import Entry
from projections.board import seats_of
from projections.clocks import clock_now
from service.play.games import Games
from service.play.reading import Reading
from service.play.rematch import find_rematch, rematch_state
from service.play.timekeeping import Timekeeping, holidays_of
from service.seal import Seal
from service.storage.chat import chat_of
from service.storage.signals import HEARTBEAT_SECONDS
from service.storage.store import Store
from service.stream_names import game_stream


class Update(NamedTuple):
    """An empty one is a heartbeat."""

    entries: Sequence[Entry]
    extras: Json  # by name, each that has changed


class _Extras(NamedTuple):
    values: Json
    sources: frozenset[str]  # the names whose signals may change them
    good_until: float  # when the next holiday begins or ends


class Feed:
    def __init__(
        self,
        store: Store,
        games: Games,
        reading: Reading,
        timekeeping: Timekeeping,
        seal: Seal,
        now: Callable[[], int],
    ) -> None:
        self._store, self._games, self._reading = store, games, reading
        self._timekeeping, self._seal, self._now = timekeeping, seal, now

    def follow(self, game: str, after: int, viewer: str | None) -> Iterator[Update]:
        signals, told = self._store.signals, dict[str, object]()
        sources = self._extras(game, viewer).sources
        while not signals.closed:
            with signals.watch(*sources) as moved:
                extras = self._extras(game, viewer)
                entries = self._store.streams.read(game_stream(game), after)
                after += len(entries)
                if entries:  # the reader fetches the game after an event, and so its clock
                    told["clock"] = extras.values.get("clock")
                news = {name: now for name, now in extras.values.items() if told.get(name) != now}
                told |= news
                yield Update(entries, news)
                del entries  # an idle stream should not hold a whole game in memory
                while extras.sources == sources and (left := extras.good_until - self._now()) > 0:
                    if signals.closed or moved.wait(min(HEARTBEAT_SECONDS, left / 1000)):
                        break
                    yield Update((), {})
                sources = extras.sources

    def _extras(self, game: str, viewer: str | None) -> _Extras:
        board, now = self._reading.boards([game])[game], self._now()
        values: Json = {"chat": {"revision": self._store.chats.revision(game)}}
        sources, changes = {game_stream(game), chat_of(game)}, list[int]()
        if board["clock"] and board["status"] == "active":
            pauses_of = cache(self._timekeeping.pauses_of)
            clock = clock_now(board, now, pauses_of)
            values["clock"] = {key: clock[key] for key in ("deadlines", "away_until")}
            for player in filter(None, (seat["player"] for seat in board["seats"])):
                sources.add(holidays_of(player))
                changes += [at for span in pauses_of(player) for at in span if at > now]
        if viewer and board["result"] and seats_of(board, viewer):
            sources.add(game_stream(find_rematch(self._games, self._seal, game)[0]))
            values["rematch"] = {"state": rematch_state(self._games, self._seal, game, viewer)}
        return _Extras(values, frozenset(sources), min(changes, default=inf))
