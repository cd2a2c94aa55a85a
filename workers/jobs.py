"""Each queue's job, which is given a batch of streams and the services that it names."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from rq import Queue
from rq.serializers import JSONSerializer

from service.eventstore import queues
from service.eventstore.outbox import Done
from service.eventstore.packer import Packer
from service.eventstore.projector import Projector
from service.eventstore.streams import id_of, kind_of, only
from service.features.clocks.queries import ClockQueries
from service.features.coaching.reviews import Reviews
from service.features.games.commands import GameCommands
from service.features.games.store import SOONEST_AGAIN
from service.features.notices.commands import NoticeCommands
from service.features.notices.sender import NoticeDeliveries
from service.features.ratings.commands import RatingCommands
from service.features.tournaments.announcements import Announcements
from service.features.tournaments.process_manager import ProcessManager
from service.features.trials.commands import TrialCommands
from service.runtime.clock import Now
from service.settings import Settings
from service.storage.connection import single

REVIEW_SECONDS = 0.5  # at a time, since the thinking bots wait in the same process
TRIAL_SECONDS = 2  # at a time, so that trials take turns


def update_views(streams: Sequence[str], projector: Projector) -> dict[str, Done]:
    return projector.update(streams)


def watch_clocks(
    streams: Sequence[str], games: GameCommands, clocks: ClockQueries, now: Now
) -> dict[str, Done]:
    done = {}
    for stream in streams:
        # Judged at the last heartbeat, so that nobody runs out while the site can't be reached.
        table = games.time_out(id_of(stream), lambda t: clocks.time_left(t, clocks.last_seen_up()))
        # Sooner than the deadline, since a holiday that puts it off may be cut short.
        left = clocks.time_left(table).values()
        done[stream] = Done(table.version, now() + max(SOONEST_AGAIN, min(left)) if left else None)
    return done


def move_easy_bots(streams: Sequence[str], games: GameCommands) -> dict[str, Done]:
    return {stream: games.move_for_bot(id_of(stream), queues.BOTS) for stream in streams}


def move_thinking_bots(streams: Sequence[str], games: GameCommands) -> dict[str, Done]:
    return {stream: games.move_for_bot(id_of(stream), queues.SEARCH) for stream in streams}


def review(streams: Sequence[str], reviews: Reviews) -> dict[str, Done]:
    return {stream: reviews.advance(id_of(stream), REVIEW_SECONDS) for stream in streams}


def play_trials(names: Sequence[str], trials: TrialCommands) -> dict[str, Done]:
    return {name: trials.advance(id_of(name), TRIAL_SECONDS) for name in names}


def pack(sweeps: Sequence[str], packer: Packer) -> dict[str, Done]:
    return {sweep: packer.sweep() for sweep in sweeps}


def run_tournaments(streams: Sequence[str], process: ProcessManager) -> dict[str, Done]:
    run = {"tournament": process.run, "game": process.run_for_game}
    return {stream: run[kind_of(stream)](id_of(stream)) for stream in streams}


def rate(streams: Sequence[str], ratings: RatingCommands, now: Now) -> dict[str, Done]:
    return ratings.rate(streams, now())


def announce(streams: Sequence[str], announcements: Announcements) -> dict[str, Done]:
    return {stream: announcements.announce(id_of(stream)) for stream in streams}


def notify(
    streams: Sequence[str], notices: NoticeCommands, projector: Projector
) -> dict[str, Done]:
    """It runs in the views' process, whose projector has folded these streams already."""
    games, events = (
        projector.replayers[kind].states(only(kind, streams)) for kind in ("game", "tournament")
    )
    return notices.notify({stream: game.table for stream, game in games.items()}) | {
        stream: notices.notify_entrants(id_of(stream), each.tournament)
        for stream, each in events.items()
    }


def deliver(boxes: Sequence[str], deliveries: NoticeDeliveries) -> dict[str, Done]:
    """All at once. Each box settles its own outbox entry, so nothing is reported as done."""
    with ThreadPoolExecutor(len(boxes)) as threads:
        list(threads.map(deliveries.deliver, boxes))
    return {}


class Job(NamedTuple):
    run: Callable[..., Mapping[str, Done]]
    batch: int  # streams per RQ job, which costs some 60 Redis commands however little it does
    lease_seconds: int
    pause_seconds: float = 0.1  # between two looks at the outbox; moves in between share a job


QUEUES = {
    queues.VIEWS: Job(update_views, batch=200, lease_seconds=5, pause_seconds=0.25),
    queues.CLOCKS: Job(watch_clocks, batch=100, lease_seconds=2, pause_seconds=0.2),
    queues.FLOW: Job(run_tournaments, batch=20, lease_seconds=10, pause_seconds=0.5),
    queues.RATINGS: Job(rate, batch=100, lease_seconds=10, pause_seconds=1),
    queues.ANNOUNCEMENTS: Job(announce, batch=1, lease_seconds=120, pause_seconds=0.5),
    queues.NOTICES: Job(notify, batch=200, lease_seconds=10, pause_seconds=1),
    queues.DELIVERIES: Job(deliver, batch=16, lease_seconds=120, pause_seconds=0.5),
    queues.BOTS: Job(move_easy_bots, batch=20, lease_seconds=5),
    queues.SEARCH: Job(move_thinking_bots, batch=1, lease_seconds=10),
    queues.REVIEWS: Job(review, batch=1, lease_seconds=30, pause_seconds=0.2),
    queues.TRIALS: Job(play_trials, batch=1, lease_seconds=60, pause_seconds=0.2),
    queues.PACKING: Job(pack, batch=1, lease_seconds=10, pause_seconds=0.5),
}

# One process each, so that slow work never stands in front of quick work.
WORKER_POOLS = {
    "views": [queues.CLOCKS, queues.VIEWS, queues.NOTICES],
    "deliveries": [queues.DELIVERIES, queues.ANNOUNCEMENTS],
    "bots": [queues.BOTS],
    "tournaments": [queues.FLOW, queues.RATINGS],
    "search": [queues.SEARCH, queues.REVIEWS, queues.PACKING],
    "trials": [queues.TRIALS],
}


def rq_queues(settings: Settings) -> dict[str, Queue]:
    """They only pass work along: the outbox remembers it, so they may be lost."""
    # Not yet connected, since an RQ worker first lengthens the timeout for its long waits.
    connection = single(settings.queue_url or settings.redis_url)
    return {
        queue: Queue(f"velodrome-{queue}", connection, serializer=JSONSerializer)
        for queue in QUEUES
    }
