"""The key layout. It is stored data: docs/storage.md describes it, and a test freezes it.

A stream's name is `kind:id`. Its log, its views, its marks and its places on lists all carry one
hash tag, so one script can change them together on a Redis Cluster.
"""

from functools import lru_cache
from zlib import crc32

# One in the middle of each sixteenth of the cluster's slots.
TAGS = "u0 qp dj wz d2 pv uh iy ly h9 uv q6 9s qn dt ha".split()  # noqa: SIM905
CHANNEL = "velodrome:moved"

_remembered = lru_cache(4096)  # for the keys that every move spells out


def tag_of(name: str) -> str:
    return TAGS[crc32(name.encode()) % len(TAGS)]


def key(tag: str, rest: str) -> str:
    return f"velodrome:{{{tag}}}:{rest}"


@_remembered
def log(stream: str) -> str:
    return key(tag_of(stream), f"log:{stream}")


def logs(tag: str) -> str:
    return key(tag, "logs")


def due(tag: str, lane: str) -> str:
    return key(tag, f"due:{lane}")


def failures(tag: str) -> str:
    return key(tag, "failures")


def view(stream: str) -> str:
    return key(tag_of(stream), f"view:{stream}")


def listing(tag: str, name: str) -> str:
    return key(tag, f"view:list:{name}")


def ratings(game: str, part: str) -> str:
    return key(tag_of(f"ratings:{game}"), f"view:ratings:{game}:{part}")


def ratings_revision(game: str) -> str:
    """Beside the ratings but not among the views, since a rebuild doesn't give it back."""
    return cache(f"ratings:{game}")


def sent(tag: str, append: str) -> str:
    return key(tag, f"cache:sent:{append}")


def cache(name: str) -> str:
    return key(tag_of(name), f"cache:{name}")


@_remembered
def data(name: str) -> str:
    """A hash that can't be rebuilt and lives outside the streams: an account, a chat."""
    return key(tag_of(name), f"data:{name}")
