"""Finding a Redis server to run, or fetching one."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from service.settings import CannotStart
from workers.hosting.locks import locked

OLDEST = 7


def redis_server() -> str:
    for name in ("redis-server", "valkey-server"):
        if (found := shutil.which(name)) and _major_version(found) >= OLDEST:
            return found
    cache = user_cache_path("velodrome")
    fetched = cache / "redis" / "bin" / "redis-server"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with locked(cache / "redis.lock", wait=True):
            if not _major_version(str(fetched)):
                _fetch(cache / "redis")
    except OSError as error:
        raise CannotStart(
            f"There is no Redis {OLDEST} or newer on PATH, and none can be kept in {cache}: "
            f"{error.strerror}. Install redis-server, or pass --redis-url."
        ) from None
    return str(fetched)


def _major_version(binary: str) -> int:
    try:
        said = subprocess.run([binary, "--version"], capture_output=True, text=True, check=False)
    except OSError:
        return 0
    found = re.search(r"v=(\d+)\.", said.stdout)
    return int(found[1]) if found else 0


def _fetch(prefix: Path) -> None:
    shutil.rmtree(prefix, ignore_errors=True)
    fetcher = [sys.executable, "-P", "-m", "workers.hosting.fetch_redis"]
    log = prefix.with_name("fetch.log")
    with log.open("w") as said:
        command = [*fetcher, f"redis-server >={OLDEST}", str(prefix)]
        ended = subprocess.run(command, stdout=said, stderr=said, check=False)
    if ended.returncode:
        raise CannotStart(
            f"There is no Redis {OLDEST} or newer on PATH, and fetching one from conda-forge "
            f"failed (see {log}). Check the network, install redis-server, or pass --redis-url."
        )
    print(f"Fetched Redis from conda-forge into {prefix}", file=sys.stderr)
