"""Find a Redis server to run, or fetch one."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from service.settings import CannotStart

OLDEST = 7


def redis_servers() -> Iterator[str]:
    """Yield each server on PATH, and then conda-forge's, which is fetched only if it is reached."""
    lack, wanted = f"There is no Redis {OLDEST} or newer on PATH", "redis-server"
    for name in ("redis-server", "valkey-server"):
        for folder in os.get_exec_path():
            if (found := shutil.which(name, path=folder)) and _major_version(found) >= OLDEST:
                yield found
                lack, wanted = "No Redis on PATH can open it", "a newer redis-server"
    cache = user_cache_path("velodrome")
    fetched, log = cache / "redis" / "bin" / "redis-server", cache / "fetch.log"
    ways_out = f"{wanted}, or pass --redis-url."
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "redis.lock"):
            if not _major_version(str(fetched)) and not _fetch(cache / "redis", log):
                raise CannotStart(
                    f"{lack}, and fetching one from conda-forge failed "
                    f"(see {log}). Check the network, install {ways_out}"
                )
    except OSError as error:
        raise CannotStart(
            f"{lack}, and none can be kept in {cache}: {error.strerror}. Install {ways_out}"
        ) from None
    yield str(fetched)


def _major_version(binary: str) -> int:
    try:
        said = subprocess.run([binary, "--version"], capture_output=True, text=True, check=False)
    except OSError:
        return 0
    found = re.search(r"v=(\d+)\.", said.stdout)
    return int(found[1]) if found else 0


def _fetch(prefix: Path, log: Path) -> bool:
    shutil.rmtree(prefix, ignore_errors=True)
    fetcher = [sys.executable, "-P", "-m", "workers.supervisor.fetch_redis"]
    with log.open("w") as said:
        command = [*fetcher, f"redis-server >={OLDEST}", str(prefix)]
        ended = subprocess.run(command, stdout=said, stderr=said, check=False)
    if not ended.returncode:
        print(f"Fetched Redis from conda-forge into {prefix}", file=sys.stderr)
    return not ended.returncode
