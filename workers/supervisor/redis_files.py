"""What Redis's own files in a data folder say."""

import re
from pathlib import Path

LOG = "redis.log"


def snapshot(folder: Path) -> Path | None:
    """The data's binary part, if it has one. A server older than its writer can't read it."""
    return next(folder.glob("appendonlydir/*.base.rdb"), None)


def writer_of(snapshot: Path) -> str:
    """Such as "Redis 8.8.0"."""
    with snapshot.open("rb") as file:
        found = re.search(rb"(redis|valkey)-ver.([\d.]+)", file.read(100), re.DOTALL)
    return b" ".join(found.groups()).decode().title() if found else "an unknown server"


def last_complaints(folder: Path) -> list[str]:
    """The warnings with which the last Redis ended the log, less its advice on tuning."""
    try:
        log = (folder / LOG).read_text(errors="replace")
    except OSError:
        return []  # Redis couldn't use it either, and has said so on standard error
    run = log.rpartition("is starting oO0Oo")[2]
    lines = re.findall(r"^\d+:M [\w :.]+ # (?!WARNING|Server initialized)(.+)", run, re.MULTILINE)
    return [" ".join(line.split()).rstrip(".") for line in lines[-3:]]
