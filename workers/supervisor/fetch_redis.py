"""Fetch conda-forge's Redis: `python -m workers.supervisor.fetch_redis SPEC PREFIX`.

It is a process of its own because rattler's threads can abort an interpreter that is shutting down.
"""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

import rattler


async def fetch(spec: str, prefix: Path) -> None:
    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], [spec], virtual_packages=machine)
    with tempfile.TemporaryDirectory(dir=prefix.parent) as downloads:
        await rattler.install(records, prefix, cache_dir=Path(downloads), show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(fetch(sys.argv[1], Path(sys.argv[2])))
    except BaseException as error:
        print(repr(error), file=sys.stderr, flush=True)
        os._exit(1)
    os._exit(0)
