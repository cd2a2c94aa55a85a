"""A game's package may be uninstalled and come back. Its tables wait meanwhile."""

from collections.abc import Iterator
from dataclasses import dataclass

from domain.catalogue import BROKEN, BUILT_IN, GAMES
from domain.messages import Message, msg
from projections.listings import of_package
from service.eventstore.outbox import Outbox
from service.eventstore.views import ViewStore
from service.features.backup.rebuilder import Rebuilder
from service.features.clocks.store import Heartbeat
from service.runtime.clock import Now
from service.storage.database import Database

_FIELD = "package:"  # This field of the server's hash says if it was there at the last start.
_THERE, _GONE = "there", "gone"


@dataclass
class Packages:
    _database: Database
    _heartbeat: Heartbeat
    _views: ViewStore
    _outbox: Outbox
    _rebuilder: Rebuilder
    _now: Now

    def missing(self) -> Iterator[Message]:
        for name, error in BROKEN.items():
            yield msg(
                "The package of the game {name} can't be loaded: {error}", name=name, error=error
            )
        for name in self._ever_installed():
            if name not in GAMES and (count := self._views.size(of_package(name))):
                yield msg(
                    "The game {name} is not installed. Its tables are kept until it is: {count}.",
                    name=name,
                    count=count,
                )

    def stop_clocks(self) -> None:
        """Count a package that went before it had a heartbeat as missing all along."""
        for name, state in self._ever_installed().items():
            if (state == _GONE or name not in GAMES) and self._heartbeat.last(name) is None:
                self._heartbeat.put({name: 0})

    def resume(self) -> None:
        """Queue the work of games whose package is back, since their jobs and views stood still."""
        before, now = self._ever_installed(), self._now()
        for name in (name for name in GAMES if before.get(name) == _GONE):
            for stream in self._views.lowest([of_package(name)], 2**31):
                for queue in self._rebuilder.work_of(stream):
                    self._outbox.add(queue, [stream], now)
            self._outbox.retry_dead_letters(now)
            self._rebuilder.queue_follow_ups(now)
        there = [name for name in GAMES if name not in BUILT_IN]
        if states := dict.fromkeys(before, _GONE) | dict.fromkeys(there, _THERE):
            self._database.mark({_FIELD + name: state for name, state in states.items()})

    def _ever_installed(self) -> dict[str, str]:
        fields = self._database.stamp().items()
        return {key.removeprefix(_FIELD): state for key, state in fields if key.startswith(_FIELD)}
