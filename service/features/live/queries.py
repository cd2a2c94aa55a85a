"""One stream carries all that a game's page must hear of, since a browser allows only six."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import inf
from typing import NamedTuple

from domain.events import Json
from domain.log import Entry
from projections.clocks import clock_now
from service.eventstore.streams import FOLLOWED_AT_ONCE, Streams
from service.features.chat.store import ChatStore, chat_of
from service.features.clocks.queries import ClockQueries
from service.features.clocks.store import Holidays
from service.features.games.queries import GameQueries
from service.features.games.rematch import RematchQueries
from service.features.games.store import Tables
from service.runtime.clock import Now
from service.storage.signals import HEARTBEAT_SECONDS, Signals


class Update(NamedTuple):
    """An update holds what is new. An empty one is a heartbeat."""

    entries: Sequence[Entry]
    extras: Json  # It holds each extra that has changed, by name.


class _Extras(NamedTuple):
    values: Json
    sources: frozenset[str]  # A signal on any of these names may change the values.
    good_until: float  # The next holiday begins or ends at this time.


@dataclass(frozen=True)
class LiveQueries:
    _streams: Streams
    _signals: Signals
    _games: GameQueries
    _rematches: RematchQueries
    _clocks: ClockQueries
    _chats: ChatStore
    _now: Now

    def follow(self, game: str, after: int, viewer: str | None) -> Iterator[Update]:
        signals, told = self._signals, dict[str, object]()
        sources = self._extras(game, viewer).sources
        while not signals.closed:
            with signals.watch(*sources) as moved:
                extras = self._extras(game, viewer)
                entries = self._streams.read(Tables.stream(game), after, FOLLOWED_AT_ONCE)
                after += len(entries)
                if len(entries) == FOLLOWED_AT_ONCE:
                    moved.set()  # There may be more.
                if entries:  # After an event the reader fetches the game, with its clock.
                    told["clock"] = extras.values.get("clock")
                news = {name: now for name, now in extras.values.items() if told.get(name) != now}
                told |= news
                yield Update(entries, news)
                del entries  # An idle stream should hold nothing.
                while extras.sources == sources and (left := extras.good_until - self._now()) > 0:
                    if signals.closed or moved.wait(min(HEARTBEAT_SECONDS, left / 1000)):
                        break
                    yield Update((), {})
                sources = extras.sources

    def follow_events(self, game: str, after: int) -> Iterator[Update]:
        for entries in self._streams.follow(Tables.stream(game), after):
            yield Update(entries, {})

    def _extras(self, game: str, viewer: str | None) -> _Extras:
        overview, now = self._games.overviews([game])[game], self._now()
        values: Json = {"chat": {"revision": self._chats.revision(game)}}
        sources, changes = {Tables.stream(game), chat_of(game)}, list[int]()
        pauses_of = cache(self._clocks.pauses_of)
        if overview.status == "active" and (clock := clock_now(overview, now, pauses_of)):
            values["clock"] = {"deadlines": clock.deadlines, "away_until": clock.away_until}
            for player in overview.players:
                sources.add(Holidays.stream(player))
                changes += [at for span in pauses_of(player) for at in span if at > now]
        if viewer and overview.result and viewer in overview.players:
            sources.add(Tables.stream(self._rematches.find(game)[0]))
            values["rematch"] = {"state": self._rematches.state(game, viewer)}
        return _Extras(values, frozenset(sources), min(changes, default=inf))
