"""Starting the service on the store's shared time."""

from threading import Thread

from service.bootstrap import Storage, Velodrome
from service.features.clocks.shared_time import SharedTime
from service.settings import Settings


def start_service(settings: Settings, *, lasting: bool = True) -> Velodrome:
    """Make the service. Only a `lasting` one gets a thread, which keeps its time in step."""
    storage = Storage(settings.redis_url)
    now = SharedTime(storage.hashes, storage.database.time)
    now.sync()
    if lasting:
        Thread(target=now.keep_in_step, daemon=True).start()
    else:
        storage.close()
    return Velodrome(settings, now)
