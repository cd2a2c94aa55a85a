"""Name the keys. Their layout is stored data, which docs/contributors/storage.md describes.

A stream's log, views, outbox entries and places on lists all carry one hash tag, so that one
script can change them together on a Redis Cluster.
"""

from zlib import crc32

# One tag falls in the middle of each sixteenth of the cluster's slots.
TAGS = "u0 qp dj wz d2 pv uh iy ly h9 uv q6 9s qn dt ha".split()  # noqa: SIM905
CHANNEL = "velodrome:moved"
DUE_CHANNEL = "velodrome:due"  # It is apart, so that dispatchers need not hear every move.


def tag_of(name: str) -> str:
    return TAGS[crc32(name.encode()) % len(TAGS)]


def key(tag: str, rest: str) -> str:
    return f"velodrome:{{{tag}}}:{rest}"


def log(stream: str) -> str:
    return key(tag_of(stream), f"log:{stream}")


def pack(stream: str) -> str:
    return key(tag_of(stream), f"pack:{stream}")


def logs(tag: str) -> str:
    return key(tag, "logs")


def due(tag: str, queue: str) -> str:
    return key(tag, f"due:{queue}")


def failures(tag: str) -> str:
    return key(tag, "failures")


def view(stream: str) -> str:
    return key(tag_of(stream), f"view:{stream}")


def listing(tag: str, name: str) -> str:
    return key(tag, f"view:list:{name}")


def sent(tag: str, append: str) -> str:
    return key(tag, f"cache:sent:{append}")


def cache(name: str) -> str:
    return key(tag_of(name), f"cache:{name}")


def data(name: str) -> str:
    """Name a hash that can't be rebuilt and lives outside the streams, such as an account."""
    return key(tag_of(name), f"data:{name}")
