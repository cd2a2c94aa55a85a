"""Reviews of finished games. A worker makes one when it is first asked for."""

import time

from domain.events import Json
from domain.messages import Refusal
from projections.review import blank_review, reviewing
from service.lanes import REVIEWS
from service.stream_names import game_stream
from service.wiring import Velodrome

ASK_AGAIN_SECONDS = 30


def ask(velodrome: Velodrome, game: str, board: Json) -> list[Json] | None:
    """Each seat's marked turns, or None while the worker is still to finish."""
    if board["status"] != "finished":
        raise Refusal("not_finished", "The game is not over yet.")
    cache, name = velodrome.store.cache, _name(game, board["version"])
    if (review := cache.get(name)) and "done" in review:
        seats: list[Json] = review["seats"]
        return seats
    if not cache.get(f"{name}:asked"):  # a mark on every poll would cut the worker's lease short
        velodrome.store.marks.mark(REVIEWS, [game_stream(game)], velodrome.now())
        cache.put(f"{name}:asked", True, ASK_AGAIN_SECONDS)
    return None


def advance(velodrome: Velodrome, game: str, seconds: float) -> tuple[int, bool]:
    """Weigh one move, and more while time lasts. Gives the game's version, and if that was all."""
    until = time.monotonic() + seconds
    table = velodrome.games.tables.load(game_stream(game)).state
    cache, name = velodrome.store.cache, _name(game, table.version)
    review = cache.get(name) or blank_review(len(table.seats))
    for further in reviewing(review, velodrome.reading.events(game, 0, table.version)):
        review = further
        if time.monotonic() >= until:
            cache.put(name, review)
            return table.version, False
    cache.put(name, review | {"done": True})
    return table.version, True


def _name(game: str, version: int) -> str:
    return f"review:{game}:{version}"
