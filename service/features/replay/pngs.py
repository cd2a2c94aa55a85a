"""Another process turns pictures into PNGs, since resvg stops every thread while it works."""

import subprocess
import sys
from threading import Condition, Lock, Semaphore

from cachetools import LRUCache, cached

from domain.messages import Refusal
from service.features.replay import png_writer

MOST_AT_ONCE = 10  # A web process draws one picture, while the others of these wait.

_places, _drawing = Semaphore(MOST_AT_ONCE), Lock()


@cached(LRUCache(16), condition=Condition())  # Many fetch a posted link at once.
def as_png(svg: str) -> bytes:
    if not _places.acquire(blocking=False):
        busy = Refusal("rate_limited", "Too many pictures are being drawn. Try again in a moment.")
        raise busy.with_facts(retry_after=MOST_AT_ONCE)
    try:
        with _drawing:
            writer = sys.executable, "-P", png_writer.__file__
            return subprocess.check_output(writer, input=svg.encode())
    finally:
        _places.release()
