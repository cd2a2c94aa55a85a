"""One child process: `python -m workers.hosting.part NAME`, with settings in the environment."""

import sys

from service.logs import start_logging as start_logging  # noqa: PLC0414
from service.settings import CannotStart, Settings
from workers.hosting.children import collect_less_often, stop_signal


def run(name: str, *arguments: str) -> None:
    # Each part imports only what it runs: the web server must get to gevent before Redis is loaded.
    settings = Settings.from_environment()
    if name == "web":
        from workers.hosting.web_server import WebServer

        WebServer(settings, *map(int, arguments)).run()
        return
    from service.wiring import Velodrome

    if name == "dispatcher":
        from workers.dispatcher import Dispatcher

        Dispatcher(Velodrome(settings)).run(stop_signal())
    else:
        from workers.worker import work

        collect_less_often()
        work(Velodrome(settings), arguments)


if __name__ == "__main__":
    start_logging()
    try:
        run(*sys.argv[1:])
    except CannotStart as error:
        sys.exit(str(error))
