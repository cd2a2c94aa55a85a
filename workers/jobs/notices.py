"""Post the notices that games call for, and deliver them."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from service.notices.attempt import Failure
from service.notices.courier import Courier
from service.notices.occasions import occasions, until_reminder
from service.notices.preferences import Outcome
from service.notices.retries import RETRY_SECONDS, busy_until, next_try
from service.storage.marks import Done
from service.storage.outbox import Letter
from service.stream_names import id_of
from service.wiring import Velodrome

LEASE = 60_000  # longer than any one try
SECONDS_PER_BOX = 1  # then no further letter is begun, so that the next batch gets its turn


def announce(velodrome: Velodrome, streams: Sequence[str]) -> dict[str, Done]:
    notices, now = velodrome.notices, velodrome.now()
    tables = velodrome.projector.tables(streams)
    people = {
        name: {*table.invited, *(s.player for s in table.seats if s.player)}
        for name, table in tables.items()
    }
    listeners = notices.listeners(player for each in people.values() for player in each)
    done = {}
    for stream, table in tables.items():
        waits = []
        if here := [player for player in people[stream] if player in listeners]:
            left = velodrome.timekeeping.time_left(table)
            for player in here:
                due = occasions(table, player, left, now)
                notices.announce(player, listeners[player], id_of(stream), due)
                waits += until_reminder(table, player, left)
        done[stream] = Done(table.version, now + min(waits) if waits else None)
    return done


def deliver(velodrome: Velodrome, boxes: Sequence[str]) -> dict[str, Done]:
    """Every outbox at once. Each settles its own mark, so there is nothing to report as done."""
    with ThreadPoolExecutor(len(boxes)) as threads:
        list(threads.map(partial(_empty, velodrome), boxes))
    return {}


def _empty(velodrome: Velodrome, box: str) -> None:
    outbox, cache, now = velodrome.notices.outbox, velodrome.store.cache, velodrome.now
    # Kept by address, so that Retry-After holds back later letters too, but none to a new address.
    busy = f"busy:{velodrome.seal('busy', _address(velodrome, box))}"
    stop, rest_until = time.monotonic() + SECONDS_PER_BOX, cache.get(busy) or 0
    while rest_until <= now() and time.monotonic() < stop:
        if not (letter := outbox.take(box, now(), now() + LEASE)):
            break
        if failure := _try(velodrome, box, letter):
            if failure.retry_after:
                cache.put(busy, busy_until(failure, now()), RETRY_SECONDS[-1])
            rest_until = now() + RETRY_SECONDS[0] * 1000  # its other letters would fare no better
    outbox.settle(box, now(), rest_until)


def _address(velodrome: Velodrome, box: str) -> str:
    _, player, channel = box.split(":")
    wishes = velodrome.notices.preferences(player)
    return (wishes.mail if channel == "mail" else wishes.webhook_url) or ""


def _try(velodrome: Velodrome, box: str, letter: Letter) -> Failure | None:
    notices, (_, player, channel) = velodrome.notices, box.split(":")
    courier, failure = Courier(velodrome, player, channel, letter), None
    try:
        # Past the last try only if every try so far has killed its worker.
        tried = letter.tries <= len(RETRY_SECONDS) + 1 and courier.send()
    except Failure as error:
        tried, failure = True, error
    now = velodrome.now()
    retry_at = next_try(failure, letter.tries, now) if failure else None
    if retry_at:
        notices.outbox.put_back(box, letter, retry_at)
    else:
        notices.outbox.finish(box, letter)
    if tried:
        code, status = (failure.code, failure.status) if failure else (None, None)
        outcome = Outcome(now, courier.kind, letter.tries, code, status, retry_at)
        notices.note(player, channel, outcome)
    return failure
