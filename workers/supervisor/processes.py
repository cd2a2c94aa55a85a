"""These processes make up a server."""

import os
import socket
import sys
from collections.abc import Callable, Iterable
from functools import partial
from threading import Event

from service.eventstore.packer import Packer
from service.features.backup.packages import Packages
from service.features.backup.queries import Backup
from service.features.backup.rebuilder import Rebuilder
from service.features.backup.schedule import Schedule, ScheduledBackups
from service.features.clocks.shared_time import reschedule_work
from service.settings import PREFIX, Settings
from service.storage.database import Database
from service.storage.host import HostNotes
from workers.dispatcher import Dispatcher
from workers.jobs import CREWS
from workers.supervisor import launch
from workers.supervisor.children import Child, collect_less_often, stop_signal
from workers.supervisor.timekeeping import start_service
from workers.worker import work


def web(settings: Settings, listener: socket.socket, processes: int) -> Child:
    file = listener.fileno()
    # -P keeps a folder called `workers`, in whichever folder we were started, off the path.
    command = [sys.executable, "-Pm", "workers.supervisor.web_server", str(file), str(processes)]
    given = {PREFIX + key.upper(): str(value) for key, value in vars(settings).items()}
    return Child("web", partial(launch.program, command, os.environ | given, [file]))


def workers(settings: Settings, crews: Iterable[str] = CREWS) -> list[Child]:
    working = [_child(crew, partial(_work, settings, crew)) for crew in crews]
    return [_child("dispatcher", partial(_dispatch, settings)), *working]


def backups(settings: Settings, schedule: Schedule) -> Child:
    return _child("backups", partial(_back_up, settings, schedule))


def cores() -> int:
    """Count the cores that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _child(name: str, run: Callable[[], None]) -> Child:
    return Child(name, partial(launch.function, name, run))


def _dispatch(settings: Settings) -> None:
    velodrome = start_service(settings)
    velodrome[Rebuilder].renew(velodrome.now())
    velodrome[Packages].resume()
    velodrome[Packer].start()
    chores = velodrome[Database].purger.advance, velodrome.inject(reschedule_work)
    Dispatcher(velodrome).run(stop_signal(), chores)


def _work(settings: Settings, crew: str) -> None:
    if crew == "trials":
        os.nice(10)  # It takes all the processor that it can get.
    collect_less_often()
    work(start_service(settings), CREWS[crew])


def _back_up(settings: Settings, schedule: Schedule) -> None:
    os.nice(10)
    velodrome = start_service(settings)
    # No handler for signals: one that is cut short leaves nothing that looks like a backup.
    ScheduledBackups(schedule, velodrome.inject(Backup), velodrome[HostNotes], velodrome.now).run(
        Event()
    )
