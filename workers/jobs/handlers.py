"""What each queue's job does. It is given a batch of streams, and the services that it names."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from service.eventstore.outbox import Done
from service.eventstore.projector import Projector
from service.eventstore.queues import BOTS, SEARCH
from service.eventstore.streams import id_of, kind_of
from service.features.clocks.queries import ClockQueries
from service.features.coaching.reviews import Reviews
from service.features.games.commands import GameCommands
from service.features.games.store import SOONEST_AGAIN
from service.features.notices.commands import NoticeCommands
from service.features.notices.sender import NoticeDeliveries
from service.features.ratings.commands import RatingCommands
from service.features.tournaments.announcements import Announcements
from service.features.tournaments.process_manager import ProcessManager
from service.runtime.clock import Now

REVIEW_SECONDS = 0.5  # at a time, since the thinking bots wait in the same process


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
    return {stream: Done(games.move_for_bot(id_of(stream), BOTS)) for stream in streams}


def move_thinking_bots(streams: Sequence[str], games: GameCommands) -> dict[str, Done]:
    return {stream: Done(games.move_for_bot(id_of(stream), SEARCH)) for stream in streams}


def review(streams: Sequence[str], reviews: Reviews) -> dict[str, Done]:
    return {stream: reviews.advance(id_of(stream), REVIEW_SECONDS) for stream in streams}


def run_tournaments(streams: Sequence[str], process: ProcessManager) -> dict[str, Done]:
    run = {"tournament": process.run, "game": process.run_for_game}
    return {stream: Done(run[kind_of(stream)](id_of(stream))) for stream in streams}


def rate(streams: Sequence[str], ratings: RatingCommands, now: Now) -> dict[str, Done]:
    return ratings.rate(streams, now())


def announce(streams: Sequence[str], announcements: Announcements) -> dict[str, Done]:
    return {stream: announcements.announce(id_of(stream)) for stream in streams}


def notify(
    streams: Sequence[str], notices: NoticeCommands, projector: Projector
) -> dict[str, Done]:
    """It runs in the views' process, whose projector has folded these games already."""
    games = projector.replayers["game"].states(streams)
    return notices.notify({stream: game.table for stream, game in games.items()})


def deliver(boxes: Sequence[str], deliveries: NoticeDeliveries) -> dict[str, Done]:
    """All at once. Each box settles its own outbox entry, so nothing is reported as done."""
    with ThreadPoolExecutor(len(boxes)) as threads:
        list(threads.map(deliveries.deliver, boxes))
    return {}
