"""A `Velodrome` holds every service of one process. Each feature's `wiring.py` adds its own."""

from collections.abc import Callable
from functools import cache, partial
from inspect import signature
from typing import Any, NamedTuple, TypeVar

from service.eventstore import queues
from service.eventstore.due import DueSignals
from service.eventstore.follow_ups import Compare, FollowUps
from service.eventstore.jobs import Job
from service.eventstore.outbox import Outbox
from service.eventstore.packer import Packer
from service.eventstore.packs import Packs
from service.eventstore.projector import Projector
from service.eventstore.repository import Repository
from service.eventstore.streams import Streams
from service.eventstore.views import ViewStore
from service.http.limits import RateLimiter
from service.http.routes import Route
from service.outbound.delivery import DeliveryQueue
from service.runtime.clock import Now
from service.runtime.signer import Signer
from service.settings import Settings
from service.storage.batching import Batcher
from service.storage.cache import Cache
from service.storage.connection import Client, connect
from service.storage.database import Database
from service.storage.hashes import Hashes
from service.storage.health import Health
from service.storage.host import HostNotes
from service.storage.locks import Locks
from service.storage.signals import Signals

T = TypeVar("T")


class PersonalData(NamedTuple):
    """A feature keeps this about a player. Both functions are given the player's id."""

    export: Callable[[str], object]
    forget: Callable[[str], object] | None = None  # It must be quick. Else see `on_erasure`.


class Velodrome:
    """Services are found by their types, as in `velodrome[ChatQueries]`."""

    def __init__(self, settings: Settings, now: Now) -> None:
        self.settings, self.now, client = settings, now, connect(settings.redis_url)
        self.services: dict[object, Any] = {Settings: settings, Now: now, Client: client}
        self.add(Batcher, Hashes, Cache, Locks, Signals, Database, HostNotes, Health)
        self.services |= {Velodrome: self, Signer: Signer(self[Database].open)}
        self.add(DueSignals, Packs, Streams, Outbox, ViewStore, Projector, FollowUps, Packer)
        self.add(RateLimiter, DeliveryQueue)
        self.outbox, self.follow_ups = self[Outbox], self[FollowUps]

        # Features add to all of these.
        self.routes: list[Route] = []
        self.repositories: dict[str, Repository[Any]] = {}
        self.personal: dict[str, PersonalData] = {}  # It is keyed by its name in a download.
        self.on_ban: list[Compare] = []  # These take a banned or an erased player out of things.
        self.on_erasure: list[Compare] = []  # These remove an erased player's data, step by step.
        self.jobs = {
            queues.VIEWS: Job(self[Projector].update, 200, 5, pause_seconds=0.25, busy=25),
            queues.FOLLOW_UPS: Job(self.follow_ups.job, 10, lease_seconds=15, pause_seconds=0.25),
            queues.PACKING: Job(self[Packer].job, 1, lease_seconds=10, pause_seconds=0.5),
        }

    def __getitem__(self, kind: type[T]) -> T:
        service: T = self.services[kind]
        return service

    def add(self, *kinds: type) -> None:
        """Make one of each class, in order. Its constructor names the services that it needs."""
        for kind in kinds:
            needs = _parameters(kind)
            if missing := [each for each in needs.values() if each not in self.services]:
                raise TypeError(f"{kind.__name__} needs {missing[0]}, which is not wired before it")
            made = self.services[kind] = kind(**{n: self.services[k] for n, k in needs.items()})
            if isinstance(made, Repository):
                self.repositories[made.kind] = made
                if made.projection:
                    self[Projector].add(made.kind, made.projection)

    def inject(self, function: Callable[..., T]) -> Callable[..., T]:
        """Fill in those of a function's parameters whose types are services."""
        wanted = _parameters(function).items()
        return partial(function, **{n: self.services[k] for n, k in wanted if k in self.services})

    def close(self) -> None:
        self[Signals].close()
        self[DueSignals].close()
        self[Database].close()


@cache
def _parameters(function: Callable[..., object]) -> dict[str, Any]:
    return {name: each.annotation for name, each in signature(function).parameters.items()}
