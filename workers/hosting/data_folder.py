"""A data folder, and the durable Redis that runs on it."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from redis import Redis, RedisError

from service.settings import CannotStart
from workers.hosting.children import Child
from workers.hosting.locks import locked
from workers.hosting.redis_binary import redis_server

_LONGEST_SOCKET_PATH = 100


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self._socket = self.path / "redis.sock"

    @property
    def url(self) -> str:
        """Where the folder's Redis listens, while it runs."""
        return f"unix://{quote(str(self._socket.resolve()))}"

    @contextmanager
    def own(self) -> Iterator[Child]:
        """Run Redis on the folder, which no other process may be using."""
        with self._hold() as redis:
            if not redis:
                raise CannotStart(
                    f"The data folder {self.path} is in use by another Velodrome. "
                    "Stop that one, or choose another folder with --data-dir."
                )
            yield redis

    @contextmanager
    def visit(self) -> Iterator[str]:
        """The URL of the folder's Redis: the running server's, or one started for the visit."""
        with self._hold():
            yield self.url

    @contextmanager
    def _hold(self) -> Iterator[Child | None]:
        with ExitStack() as stack:
            try:
                self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                mine = stack.enter_context(locked(self.path / "lock"))
            except OSError as error:
                why = "it is a file" if isinstance(error, FileExistsError) else error.strerror
                raise CannotStart(f"Can't use the data folder {self.path}: {why}.") from None
            if not mine:
                yield None
                return
            self._stop_leftover()
            stack.enter_context(self._room_for_socket())
            redis = Child("redis", self._command())
            redis.start()
            stack.callback(redis.stop)
            while not self._answers():
                if not redis.running:
                    raise CannotStart(
                        f"Redis stopped as it started. See {self.path / 'redis.log'}."
                    )
                time.sleep(0.02)
            yield redis

    @contextmanager
    def _room_for_socket(self) -> Iterator[None]:
        """A socket's path must be short, so a deep folder holds only a link to it."""
        self._socket.unlink(missing_ok=True)
        with ExitStack() as stack:
            if len(bytes(self._socket)) > _LONGEST_SOCKET_PATH:
                private = stack.enter_context(tempfile.TemporaryDirectory(prefix="velodrome-"))
                self._socket.symlink_to(Path(private) / "redis.sock")
                stack.callback(self._socket.unlink, missing_ok=True)
            yield

    def _command(self) -> list[str]:
        settings = {
            "port": 0,
            "unixsocket": self._socket.resolve(),
            "unixsocketperm": 600,
            "dir": self.path,
            "logfile": "redis.log",
            "appendonly": "yes",
            "appendfsync": "always",
            "maxmemory-policy": "noeviction",
            "save": "",
            # Together these save a kilobyte a game.
            "hash-max-listpack-value": 2048,
            "stream-node-max-bytes": 16_384,
        }
        return [redis_server(), *(part for k, v in settings.items() for part in (f"--{k}", str(v)))]

    def _answers(self) -> bool:
        with suppress(RedisError), Redis.from_url(self.url, retry=None) as redis:
            return bool(redis.ping())
        return False

    def _stop_leftover(self) -> None:
        """A killed server may leave its Redis behind, and two must never share the files."""
        with suppress(RedisError), Redis.from_url(self.url, retry=None) as redis:
            redis.shutdown()
