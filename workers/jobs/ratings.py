"""Count new and corrected results in the ratings."""

from collections.abc import Sequence

from service.storage.marks import Done
from service.wiring import Velodrome

MOST_STRETCHES = 10  # in one job: after an old result is corrected, other work gets its turns


def rate(velodrome: Velodrome, streams: Sequence[str]) -> dict[str, Done]:
    ratings = velodrome.ratings
    results = ratings.results(streams)
    ratings.enter(results.values())
    again_at = {
        game: velodrome.now() if all(ratings.advance(game) for _ in range(MOST_STRETCHES)) else None
        for game in {line.outcome.game for line in results.values()}
    }
    return {
        stream: Done(line.outcome.version, again_at[line.outcome.game])
        if (line := results.get(stream))
        else Done(len(velodrome.store.streams.read(stream)))
        for stream in streams
    }
