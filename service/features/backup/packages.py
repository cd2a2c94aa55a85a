"""Games whose packages have gone, or have come back."""

from collections.abc import Iterator

from domain.catalogue import BROKEN, GAMES
from domain.messages import Message, msg
from projections.listings import of_package
from service.eventstore.outbox import Outbox
from service.eventstore.streams import Streams
from service.eventstore.views import ViewStore
from service.features.backup.commands import work_of
from service.features.clocks.store import HEARTBEAT, heartbeat_of
from service.runtime.clock import Now
from service.storage.hashes import SERVER, Hashes

_FIELD = "package:"  # in the server's hash: whether it was there at the last start
_THERE, _GONE = "there", "gone"


def missing_packages(hashes: Hashes, views: ViewStore) -> Iterator[Message]:
    for name, error in BROKEN.items():
        yield msg("The package of the game {name} can't be loaded: {error}", name=name, error=error)
    for name in _ever_installed(hashes):
        if name not in GAMES and (count := views.size(of_package(name))):
            yield msg(
                "The game {name} is not installed. Its tables are kept until it is: {count}.",
                name=name,
                count=count,
            )


def stop_clocks_of_missing_packages(hashes: Hashes) -> None:
    """Count a package that went before it had a heartbeat as missing all along."""
    for name, state in _ever_installed(hashes).items():
        is_missing = state == _GONE or name not in GAMES
        if is_missing and not any(hashes.get(HEARTBEAT, heartbeat_of(name))):
            hashes.claim(HEARTBEAT, [heartbeat_of(name)], "0")


def resume_packages(
    hashes: Hashes, streams: Streams, views: ViewStore, outbox: Outbox, now: Now
) -> None:
    """While a package was gone, its games' bots stood still, and their views came out empty."""
    before = _ever_installed(hashes)
    for name in (name for name in GAMES if before.get(name) == _GONE):
        for _, stream in views.listed(of_package(name), views.size(of_package(name))):
            for queue in work_of(streams, stream):
                outbox.add(queue, [stream], now())
        outbox.retry_dead_letters(now())
    there = [name for name, rules in GAMES.items() if rules.package]
    if states := dict.fromkeys(before, _GONE) | dict.fromkeys(there, _THERE):
        hashes.put(SERVER, {_FIELD + name: state for name, state in states.items()})


def _ever_installed(hashes: Hashes) -> dict[str, str]:
    fields = hashes.read(SERVER).items()
    return {key.removeprefix(_FIELD): state for key, state in fields if key.startswith(_FIELD)}
