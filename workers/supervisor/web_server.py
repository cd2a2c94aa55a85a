"""The web server is gunicorn, with a greenlet for each request and event stream.

It runs as a program of its own, since gevent must patch sockets before anything else loads them.
"""

import os
import resource
import shutil
import signal
import sys
import tempfile
from contextlib import suppress
from typing import Any

from gunicorn.app.base import BaseApplication

from service.runtime.logs import LogFormatter
from service.settings import Settings
from workers.supervisor import listeners
from workers.supervisor.children import collect_less_often
from workers.supervisor.launch import die_with_parent, run_as


class WebServer(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, listener: int, processes: int) -> None:
        self._settings = settings
        self._options = {
            "bind": [f"fd://{each}" for each in listeners.one_each(listener, processes)],
            "workers": processes,
            "worker_class": "workers.supervisor.web_worker.WebWorker",
            "worker_connections": 20_000,  # The default stalls at 1,000 open event streams.
            "keepalive": 75,
            "graceful_timeout": 3,
            "loglevel": "warning",
            "control_socket_disable": True,
            "on_starting": _log_like_the_rest,
            "pre_fork": listeners.hand_over,
            "post_fork": lambda server, _worker: die_with_parent(server.pid),
            "post_worker_init": _end_streams_at_shutdown,
        }
        if processes > 1:
            # Where the processes add up their metrics. prometheus_client reads this on import.
            folder = tempfile.mkdtemp(prefix="velodrome-metrics-")
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
            self._options["on_exit"] = lambda _server: shutil.rmtree(folder, ignore_errors=True)
        _allow_many_connections()
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        # Imported only now, after gevent has patched the sockets and locks that these use.
        from threading import Thread  # noqa: PLC0415

        from service.app import create_app  # noqa: PLC0415
        from service.features.clocks.commands import Timekeeper  # noqa: PLC0415
        from service.storage.signals import Signals  # noqa: PLC0415
        from workers.supervisor.timekeeping import start_service  # noqa: PLC0415

        sys.setswitchinterval(0.0005)  # A thread deep in a draw must soon let the loop run.
        velodrome = start_service(self._settings)
        app = create_app(velodrome)
        app.extensions |= {"signals": velodrome[Signals], "timekeeper": velodrome[Timekeeper]}
        Thread(target=velodrome[Timekeeper].keep_beating, daemon=True).start()
        collect_less_often()
        return app


def _log_like_the_rest(server: Any) -> None:
    """Give gunicorn's log our format, since it quotes the path of a request that fails."""
    for handler in server.log.error_log.handlers:
        handler.setFormatter(LogFormatter())


def _end_streams_at_shutdown(worker: Any) -> None:
    import gevent  # noqa: PLC0415

    def shut_down() -> None:
        worker.alive = False
        worker.wsgi.extensions["signals"].close()
        worker.wsgi.extensions["timekeeper"].beat_last()

    signal.signal(signal.SIGTERM, lambda *_: gevent.spawn(shut_down))


def _allow_many_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


if __name__ == "__main__":
    run_as("web", lambda: WebServer(Settings.from_environment(), *map(int, sys.argv[1:])).run())
