"""A worker reviews a finished game when its review is first asked for."""

import time
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.messages import Refusal, not_found
from projections.history import in_prospect
from projections.overview import GameOverview
from projections.review import MarkedTurn, Review, SeatReview, reviewing
from projections.views import View, about, derive
from service.eventstore.outbox import Done, Outbox
from service.eventstore.queues import REVIEWS
from service.features.coaching.hints import Advice, AdviceView
from service.features.coaching.store import review_of
from service.features.games.fair_play import FairPlay, still_playing
from service.features.games.presenter import GamePresenter
from service.features.games.store import Tables
from service.http.limits import HOUR, Rate, RateLimiter
from service.http.viewer import Viewer
from service.runtime.clock import Now
from service.storage.cache import Cache

ASK_AGAIN_SECONDS = 30
SECONDS_AT_ONCE = 0.5  # The thinking bots wait in the same process.
NEW_REVIEWS = Rate("reviews", HOUR, player=60, address=30)


class MarkedTurnView(View, frozen=True):
    version: Annotated[int, about("The turn's version, as in the history.")]
    before: Annotated[int, about("The version it was made at.")]
    text: str
    gain: Annotated[float, about("In the review's `unit`.")]
    loss: Annotated[float, about("The estimated loss compared with `better`.")]
    better: AdviceView


class SeatReviewView(View, frozen=True):
    seat: int
    best: MarkedTurnView | None
    miss: MarkedTurnView | None


class ReviewView(View, frozen=True):
    status: Literal["pending", "ready"]
    seats: list[SeatReviewView]
    unit: Annotated[str | UnsetType, about("The unit of gains and losses, once ready.")] = UNSET


@dataclass
class Reviews:
    _tables: Tables
    _fair_play: FairPlay
    _show: GamePresenter
    _cache: Cache
    _outbox: Outbox
    _limiter: RateLimiter
    _now: Now

    def review(self, game: str, overview: GameOverview, viewer: Viewer) -> ReviewView:
        """Return the review, or say that it is pending. This queues no work."""

        def shown(turn: MarkedTurn | None) -> MarkedTurnView | None:
            if not turn:
                return None
            played, better = self._show.turns(overview, [turn.line, turn.better_line], viewer)
            names = self._show.seat_names(overview, viewer)
            plan = in_prospect([turn.better_line], overview, names, viewer.language)
            advice = AdviceView(turn.better, better.text, plan)
            version, text = played.version, played.text
            return derive(MarkedTurnView, turn, version=version, text=text, better=advice)

        seats = [
            SeatReviewView(seat, shown(each.best), shown(each.miss))
            for seat, each in enumerate(self._made(game, overview))
        ]
        unit = viewer.localize(overview.rules.coach.unit or overview.rules.score_title)
        return ReviewView("ready", seats, unit) if seats else ReviewView("pending", [])

    def ask(self, game: str, overview: GameOverview, viewer: Viewer) -> ReviewView:
        """Read the review, and queue it if it is not ready. Only the first to ask is counted."""
        review = self.review(game, overview, viewer)
        asked, counted = (review_of(game, overview.version, note) for note in ("asked", "counted"))
        # Queueing it on every poll would cut the worker's lease short.
        if review.status == "pending" and not self._cache.get(asked, bool):
            if self._limiter.enabled and not self._cache.get(counted, bool):
                self._limiter.count((NEW_REVIEWS,), viewer.id)
                self._cache.put(counted, True, HOUR)
            self._outbox.add(REVIEWS, [Tables.stream(game)], self._now())
            self._cache.put(asked, True, ASK_AGAIN_SECONDS)
        return review

    def better_than(self, game: str, overview: GameOverview, version: int) -> Advice:
        for seat, marked in enumerate(self._made(game, overview)):
            for turn in (marked.best, marked.miss):
                if turn and turn.line.version == version:
                    return Advice(self._tables.at(game, turn.before), seat, turn.better)
        raise not_found()

    def advance(self, game: str, seconds: float = SECONDS_AT_ONCE) -> Done:
        """Weigh one move, and more while time lasts."""
        until, table = time.monotonic() + seconds, self._tables.load(game)
        if self._fair_play.guards(game, table):
            return Done(table.version)
        name = review_of(game, table.version)
        review = self._cache.get(name, Review) or Review(0, [SeatReview()] * len(table.seats))
        for further in reviewing(review, self._tables.entries(game, 0, table.version)):
            review = further
            if time.monotonic() >= until:
                self._cache.put(name, review)
                return Done(table.version, self._now())
        self._cache.put(name, replace(review, done=True))
        return Done(table.version)

    def _made(self, game: str, overview: GameOverview) -> list[SeatReview]:
        """Return each seat's marked turns, or an empty list until the worker has finished."""
        if overview.status != "finished":
            raise Refusal("not_finished", "The game is not over yet.")
        if self._fair_play.guards(game, overview):
            raise still_playing()
        review = self._cache.get(review_of(game, overview.version), Review)
        return review.seats if review and review.done else []
