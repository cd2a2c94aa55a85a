"""Post the notices that games call for, and deliver them."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from service.notices.attempt import RETRY_SECONDS, Failure
from service.notices.courier import Courier
from service.notices.occasions import occasions, until_reminder
from service.notices.preferences import Outcome
from service.storage.marks import Done
from service.storage.outbox import Letter
from service.stream_names import id_of
from service.wiring import Velodrome

BACK_OFF = [seconds * 1000 for seconds in RETRY_SECONDS]
LEASE = 60_000  # longer than any one try
SECONDS_PER_BOX = 1  # then no further letter is begun, so that the next batch gets its turn


def announce(velodrome: Velodrome, streams: Sequence[str]) -> dict[str, Done]:
    notices, now = velodrome.notices, velodrome.now()
    tables = velodrome.projector.tables(streams)
    people = {name: {s.player for s in table.seats if s.player} for name, table in tables.items()}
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
    outbox, now = velodrome.notices.outbox, velodrome.now
    stop, rest_until = time.monotonic() + SECONDS_PER_BOX, 0
    while time.monotonic() < stop and (letter := outbox.take(box, now(), now() + LEASE)):
        if not _try(velodrome, box, letter):
            rest_until = now() + BACK_OFF[0]  # its other letters would fare no better
            break
    outbox.settle(box, now(), rest_until)


def _try(velodrome: Velodrome, box: str, letter: Letter) -> bool:
    notices, (_, player, channel) = velodrome.notices, box.split(":")
    courier, failure, retry_at = Courier(velodrome, player, channel, letter), None, None
    try:
        # Past the last try only if every try so far has killed its worker.
        tried = letter.tries <= len(BACK_OFF) + 1 and courier.send()
    except Failure as error:
        tried, failure = True, error
    now = velodrome.now()
    if failure and letter.tries <= len(BACK_OFF):
        retry_at = now + BACK_OFF[letter.tries - 1]
        notices.outbox.put_back(box, letter, retry_at)
    else:
        notices.outbox.finish(box, letter)
    if tried:
        code, status = (failure.code, failure.status) if failure else (None, None)
        outcome = Outcome(now, courier.kind, letter.tries, code, status, retry_at)
        notices.note(player, channel, outcome)
    return not failure
