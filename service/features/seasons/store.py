"""A season's stream."""

from collections.abc import Sequence

from domain.log import Entry
from domain.season.state import Season
from service.eventstore.queues import VIEWS


def season_stream(season: str) -> str:
    return f"season:{season}"


def season_work(season: Season, entries: Sequence[Entry]) -> dict[str, int]:
    return {VIEWS: entries[-1].at}
