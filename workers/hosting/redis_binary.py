"""Finding a Redis server to run, or fetching one."""

import asyncio
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from service.settings import CannotStart
from workers.hosting.locks import locked

OLDEST = 7


def redis_server() -> str:
    for name in ("redis-server", "valkey-server"):
        if (found := shutil.which(name)) and _major_version(found) >= OLDEST:
            return found
    cache = user_cache_path("velodrome", ensure_exists=True)
    with locked(cache / "redis.lock", wait=True):
        fetched = cache / "redis" / "bin" / "redis-server"
        if not _major_version(str(fetched)):
            _fetch(cache / "redis")
    return str(fetched)


def _major_version(binary: str) -> int:
    try:
        said = subprocess.run([binary, "--version"], capture_output=True, text=True, check=False)
    except OSError:
        return 0
    found = re.search(r"v=(\d+)\.", said.stdout)
    return int(found[1]) if found else 0


def _fetch(prefix: Path) -> None:
    import rattler  # noqa: PLC0415 - large, and needed once

    async def install() -> None:
        records = await rattler.solve(
            ["conda-forge"],
            [f"redis-server >={OLDEST}"],
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        with tempfile.TemporaryDirectory(dir=prefix.parent) as downloads:
            await rattler.install(records, prefix, cache_dir=Path(downloads), show_progress=False)

    shutil.rmtree(prefix, ignore_errors=True)
    try:
        asyncio.run(install())
    except Exception as error:
        raise CannotStart(
            f"There is no Redis {OLDEST} or newer on PATH, and fetching one from conda-forge "
            "failed. Check the network, install redis-server, or pass --redis-url."
        ) from error
    print(f"Fetched Redis from conda-forge into {prefix}", file=sys.stderr)
