"""A child process: `python -m workers.supervisor.child NAME`. Settings are in its environment."""

import os
import sys
from pathlib import Path
from threading import Event

from service.runtime.clock import wall_clock
from service.runtime.logs import start_logging
from service.settings import CannotStart, Settings
from workers.supervisor.children import collect_less_often, stop_signal


def run(name: str, *arguments: str) -> None:
    # Each imports only what it runs: the web server must get to gevent before Redis is loaded.
    settings = Settings.from_environment()
    if name == "web":
        from workers.supervisor.web_server import WebServer

        WebServer(settings, *map(int, arguments)).run()
        return
    from service.bootstrap import Velodrome

    if name == "dispatcher":
        from service.features.backup.commands import renew_views
        from service.features.backup.packages import resume_packages
        from workers.dispatcher import Dispatcher

        velodrome = Velodrome(settings)
        velodrome.inject(renew_views)()
        velodrome.inject(resume_packages)()
        velodrome.packer.start()
        Dispatcher(velodrome.outbox, settings, wall_clock).run(stop_signal())
    elif name == "backups":
        from service.features.backup.schedule import Schedule, ScheduledBackups

        os.nice(10)
        velodrome, (folder, every, keep) = Velodrome(settings), arguments
        schedule = Schedule(Path(folder), int(every), int(keep))
        # No handler for signals: one that is cut short leaves nothing that looks like a backup.
        ScheduledBackups(schedule, velodrome.backup, velodrome.notes, wall_clock).run(Event())
    else:
        from workers.worker import work

        if name == "trials":
            os.nice(10)  # it takes all the processor that it can get
        collect_less_often()
        work(Velodrome(settings), arguments)


if __name__ == "__main__":
    start_logging()
    try:
        run(*sys.argv[1:])
    except CannotStart as error:
        sys.exit(str(error))
