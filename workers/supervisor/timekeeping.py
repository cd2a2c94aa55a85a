"""A process starts the service on the store's shared time."""

from threading import Thread

from service.bootstrap import bootstrap
from service.features.clocks.shared_time import SharedTime
from service.features.clocks.store import Heartbeat
from service.settings import Settings
from service.storage.database import Database
from service.storage.host import HostNotes
from service.velodrome import Velodrome


def start_service(settings: Settings, *, lasting: bool = True) -> Velodrome:
    """Make the service. Only a `lasting` one gets a thread, which keeps its time in step."""
    velodrome = bootstrap(settings, lambda: now())  # noqa: PLW0108 - `now` needs its services.
    now = SharedTime(velodrome[Heartbeat], velodrome[HostNotes], velodrome[Database].time)
    now.sync()
    if lasting:
        Thread(target=now.keep_in_step, daemon=True).start()
    return velodrome
