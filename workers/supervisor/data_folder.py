"""A data folder holds the store, and runs a durable Redis on it."""

import logging
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock, Timeout
from redis import RedisError

from service.runtime.clock import wall_clock
from service.settings import CannotStart
from service.storage.batching import Batcher
from service.storage.connection import single
from service.storage.hashes import Hashes
from service.storage.host import FULL, HostNotes, free_bytes
from workers.supervisor import launch
from workers.supervisor.children import Child, Process
from workers.supervisor.data_files import FILES, LOG, DataFiles
from workers.supervisor.redis_binary import redis_servers

log = logging.getLogger(__name__)

_LONGEST_SOCKET_PATH = 100
REPAIR = 'See "A damaged file" in docs/hosts/faults.md.'
_TRUNCATED = re.compile("short read while loading|Revert incomplete MULTI/EXEC")


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self._socket = self.path / "redis.sock"
        self.files, self._cut_short = DataFiles(self.path), False

    @property
    def url(self) -> str:
        """Return where the folder's Redis listens while it runs."""
        return f"unix://{quote(str(self._socket.resolve()))}"

    @contextmanager
    def own(self, *, to_restore: bool = False) -> Iterator[Child]:
        """Run Redis on the folder, which no other process may be using.

        A folder that has lost all its data is opened only `to_restore` a backup into it.
        """
        with self._hold(to_restore) as redis:
            if not redis:
                raise CannotStart(
                    f"The data folder {self.path} is in use by another Velodrome. "
                    "Stop that one, or choose another folder with --data-dir."
                )
            yield redis

    @contextmanager
    def visit(self) -> Iterator[str]:
        """Yield the URL of the folder's Redis, which is started unless a server is running it."""
        with self._hold():
            yield self.url

    @contextmanager
    def _hold(self, to_restore: bool = False) -> Iterator[Child | None]:
        with ExitStack() as stack:
            try:
                self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not (self.path / "lock").exists():  # A refusal must not even leave that file.
                    self._require_whole(to_restore)
                mine = bool(stack.enter_context(FileLock(self.path / "lock", blocking=False)))
                self._stop_leftover()
                self._require_whole(to_restore)
            except Timeout:
                mine = False
            except OSError as error:
                why = "it is a file" if isinstance(error, FileExistsError) else error.strerror
                raise CannotStart(f"Can't use the data folder {self.path}: {why}.") from None
            if not mine:
                yield None
                return
            if self.files.is_new():
                self.files.begin_anew()
            stack.enter_context(self._room_for_socket())
            yield self._start(stack)

    def _require_whole(self, to_restore: bool) -> None:
        if not (to_restore and self.files.is_new()) and (loss := self.files.loss()):
            raise CannotStart(loss)

    def _start(self, stack: ExitStack) -> Child:
        """Run the first server that can read the folder, and leave it readable by the others."""
        why_not = ""
        try:
            for binary in redis_servers():
                redis = Child("redis", partial(self._launch, binary))
                redis.start()
                stack.callback(redis.stop)
                while redis.running and not self.answers():
                    time.sleep(0.02)
                if redis.running:
                    if why_not or _snapshot(self.path):
                        self._make_portable()
                    self.report_truncation()
                    stack.callback(self.files.note_sizes)
                    return redis
                why_not = self._why_not(binary)
        except CannotStart as error:
            why_not = f"{why_not} {error}".lstrip()
        raise CannotStart(why_not)

    def _launch(self, binary: str) -> Process:
        self.files.remove_unfinished_rewrites()
        self._cut_short = self.files.is_cut_short()
        return launch.program(self._command(binary))

    def full_disk(self) -> str:
        """Return a sentence that says so if the disk is full, or else ""."""
        free = free_bytes(self.path)
        full = free is not None and free < FULL
        return f"The disk is full: {self.path} has no space left. Make room." if full else ""

    def damage(self) -> str:
        """Return a sentence that says so if the last Redis refused its file, or else ""."""
        if not any("append only file" in each.lower() for each in _last_complaints(self.path)):
            return ""
        return f"The append-only file in {self.path} is damaged. {REPAIR}"

    def report_truncation(self) -> None:
        """Log it if a file was cut short. Redis loads the rest, and tells only its own log."""
        if self._cut_short or _TRUNCATED.search(_last_run(self.path)):
            log.error(
                "DATA MAY BE LOST: the append-only file in %s was truncated. Redis has loaded "
                "what was left, so the last moves may be missing. %s",
                *(self.path, REPAIR),
            )
            with single(self.url) as redis:
                HostNotes(Hashes(redis, Batcher(redis))).note(truncated_at=wall_clock())
        self.files.note_sizes()

    def write_files_again(self) -> None:
        """Have the running Redis write all of its data to new files."""
        with suppress(RedisError), single(self.url) as redis:  # It may be doing so already.
            redis.bgrewriteaof()

    def _why_not(self, binary: str) -> str:
        said = ". ".join(_last_complaints(self.path)) or "it gave no reason"
        why = f"{binary} stopped as it started: {said}. See {self.path / LOG}."
        why = " ".join(filter(None, [self.full_disk(), why, self.damage()]))
        if snapshot := _snapshot(self.path):
            writer = _writer_of(snapshot)
            why += f" The folder was written by {writer}: try that on PATH before any repair."
        return why

    def _make_portable(self) -> None:
        """Have Redis write the data out as commands. It keeps the old files until that is done."""
        with single(self.url) as redis:
            with suppress(RedisError):  # The status below shows a failure.
                redis.bgrewriteaof()
            while (state := redis.info("persistence"))["aof_rewrite_in_progress"]:
                time.sleep(0.02)
        if state["aof_last_bgrewrite_status"] != "ok":
            log.warning(
                "Only this Redis or a newer one can open %s, since rewriting it failed. See %s.",
                self.path,
                LOG,
            )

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

    def _command(self, binary: str) -> list[str]:
        settings = {
            "port": 0,
            "unixsocket": self._socket.resolve(),
            "unixsocketperm": 600,
            "dir": self.path,
            "logfile": LOG,
            "appendonly": "yes",
            "appendfsync": "always",
            "aof-use-rdb-preamble": "no",  # Every version can read plain commands.
            "maxmemory-policy": "noeviction",
            "save": "",
            # Together these save a kilobyte a game.
            "hash-max-listpack-value": 2048,
            "stream-node-max-bytes": 16_384,
        }
        return [binary, *(part for k, v in settings.items() for part in (f"--{k}", str(v)))]

    def answers(self) -> bool:
        with suppress(RedisError), single(self.url) as redis:
            return bool(redis.ping())
        return False

    def _stop_leftover(self) -> None:
        """A killed server may leave its Redis behind, and two must never share the files."""
        with suppress(RedisError), single(self.url) as redis:
            redis.shutdown()


def _snapshot(folder: Path) -> Path | None:
    """Return the data's binary part, if any. A server older than its writer can't read it."""
    return next(folder.glob(f"{FILES}/*.base.rdb"), None)


def _writer_of(snapshot: Path) -> str:
    """Name the server that wrote a snapshot, such as "Redis 8.8.0"."""
    with snapshot.open("rb") as file:
        found = re.search(rb"(redis|valkey)-ver.([\d.]+)", file.read(100), re.DOTALL)
    return b" ".join(found.groups()).decode().title() if found else "an unknown server"


def _last_run(folder: Path) -> str:
    try:
        return (folder / LOG).read_text(errors="replace").rpartition("is starting oO0Oo")[2]
    except OSError:
        return ""  # Redis couldn't use it either, and has said so on standard error


def _last_complaints(folder: Path) -> list[str]:
    """Return the warnings with which the last Redis ended the log, less its advice on tuning."""
    run = _last_run(folder)
    lines = re.findall(r"^\d+:M [\w :.]+ # (?!WARNING|Server initialized)(.+)", run, re.MULTILINE)
    return [" ".join(line.split()).rstrip(".") for line in lines[-3:]]
