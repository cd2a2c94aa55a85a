"""Which job serves each lane of work, and which worker process runs it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from service import lanes
from service.storage.marks import Done
from service.wiring import Velodrome
from workers.jobs import announcements, bots, clocks, flow, notices, ratings, reviews, views

Job = Callable[[Velodrome, Sequence[str]], Mapping[str, Done]]


class Lane(NamedTuple):
    job: Job
    batch: int  # streams per RQ job, which costs some 60 Redis commands however little it does
    lease_seconds: int
    pause_seconds: float = 0.1  # between two looks at its marks; moves in between share a job


LANES = {
    lanes.VIEWS: Lane(views.update, batch=200, lease_seconds=5, pause_seconds=0.25),
    lanes.CLOCKS: Lane(clocks.watch, batch=100, lease_seconds=2, pause_seconds=0.2),
    lanes.FLOW: Lane(flow.carry, batch=20, lease_seconds=10, pause_seconds=0.5),
    lanes.RATINGS: Lane(ratings.rate, batch=100, lease_seconds=10, pause_seconds=1),
    lanes.ANNOUNCEMENTS: Lane(
        announcements.announce, batch=1, lease_seconds=120, pause_seconds=0.5
    ),
    lanes.NOTICES: Lane(notices.announce, batch=200, lease_seconds=10, pause_seconds=1),
    lanes.DELIVERIES: Lane(notices.deliver, batch=16, lease_seconds=120, pause_seconds=0.5),
    lanes.BOTS: Lane(partial(bots.move, lane=lanes.BOTS), batch=20, lease_seconds=5),
    lanes.SEARCH: Lane(partial(bots.move, lane=lanes.SEARCH), batch=1, lease_seconds=10),
    lanes.REVIEWS: Lane(reviews.review, batch=1, lease_seconds=30, pause_seconds=0.2),
}

# One process each, so that slow work never stands in front of quick work.
CREWS = {
    "views": [lanes.CLOCKS, lanes.VIEWS, lanes.NOTICES],
    "deliveries": [lanes.DELIVERIES, lanes.ANNOUNCEMENTS],
    "bots": [lanes.BOTS],
    "tournaments": [lanes.FLOW, lanes.RATINGS],
    "search": [lanes.SEARCH, lanes.REVIEWS],
}
