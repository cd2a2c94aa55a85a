"""A worker reviews a finished game when its review is first asked for."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.events import Json
from domain.log import by_command
from domain.messages import Refusal, msg, not_found
from projections.history import Line, in_prospect
from projections.overview import GameOverview
from projections.review import Mark, Review, WeighedMove, reviewing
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
from service.runtime.clock import Now, for_seconds
from service.storage.cache import Cache

ASK_AGAIN_SECONDS = 30
SECONDS_AT_ONCE = 2  # Reviews take turns with each other, and with trials.
SAVE_SECONDS = 0.5  # A review that is being made is shown this often.
ESTIMATE_SECONDS = 0.2  # Each estimate or search gets this long at most.
SEARCH_SECONDS = 4  # With a forecaster, a game's moves share this long for their searches.
LEAST_SECONDS = 0.04  # In a long game each search still gets this long.
NEW_REVIEWS = Rate("reviews", HOUR, player=60, address=30)


class BetterView(AdviceView, frozen=True):
    contrast: Annotated[str, about("What it does that the move played doesn't. `text` has it too.")]
    line: Annotated[list[AdviceView], about("For a marked move, the best replies to it in turn.")]


class MarkedTurnView(View, frozen=True):
    version: Annotated[int, about("The turn's version, as in the history.")]
    before: Annotated[int, about("The version it was made at.")]
    text: str
    gain: Annotated[float, about("What it added to its seat's chance, before any dice.")]
    loss: Annotated[float, about("The chance that it gave away, against the best move found.")]
    better: Annotated[AdviceView, about("The best move found, which may be the one played.")]


class WeighedMoveView(View, frozen=True):
    version: Annotated[int, about("The move's version, as in the history.")]
    before: int
    after: Annotated[int, about("The version after all that the move set off.")]
    seat: int
    text: str
    chances: Annotated[list[float], about("Each seat's chance of winning after the move.")]
    loss: Annotated[float, about("The chance that it gave away, against the best move found.")]
    mark: Mark | None
    luck: Annotated[list[float], about("What its dice did to each chance. Empty with no dice.")]
    better: BetterView | None


class SeatReviewView(View, frozen=True):
    seat: int
    accuracy: Annotated[float | None, about("From 0 to 1. It is null if the seat never moved.")]
    best: MarkedTurnView | None
    miss: MarkedTurnView | None


class ReviewView(View, frozen=True):
    status: Literal["pending", "ready"]
    seats: Annotated[list[SeatReviewView], about("It is empty until the review is ready.")]
    start: Annotated[list[float], about("The chances before the first move, if there was one.")]
    moves: Annotated[list[WeighedMoveView], about("The moves so far weighed, in order.")]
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
        review = self._so_far(game, overview)
        names = self._show.seat_names(overview, viewer)
        instead = (line for move in review.moves if move.better for line in move.better.lines)
        lines = [*(move.line for move in review.moves), *instead]
        told = zip(lines, self._show.turns(overview, lines, viewer), strict=True)
        texts = {id(line): turn.text for line, turn in told}

        def advice(command: Json, line: Line) -> AdviceView:
            plan = in_prospect([line], overview, names, viewer.language)
            return AdviceView(command, texts[id(line)], plan)

        def better(move: WeighedMove) -> BetterView | None:
            if not move.better:
                return None
            first, *replies = map(advice, move.better.commands, move.better.lines)
            contrast = move.better.contrast.get(viewer.language, "")
            text = f"{first.text} {contrast}".strip()
            return BetterView(first.command, text, first.plan, contrast, replies)

        def shown(move: WeighedMove) -> WeighedMoveView:
            words = {"version": move.line.version, "text": texts[id(move.line)]}
            return derive(WeighedMoveView, move, **words, mark=move.mark, better=better(move))

        def marked(move: WeighedMove | None) -> MarkedTurnView | None:
            if not move:
                return None
            found = better(move) or advice(move.command, move.line)
            best = AdviceView(found.command, found.text, found.plan)
            words = {"version": move.line.version, "text": texts[id(move.line)]}
            return derive(MarkedTurnView, move, **words, better=best)

        moves = [*map(shown, review.moves)]
        if not review.done:
            return ReviewView("pending", [], review.start, moves)
        seats = [
            SeatReviewView(n, review.accuracy(n), marked(review.best(n)), marked(review.miss(n)))
            for n in range(len(overview.seats))
        ]
        unit = viewer.localize(msg("Chance of winning"))
        return ReviewView("ready", seats, review.start, moves, unit)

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
        for move in self._so_far(game, overview).moves:
            if move.line.version == version and move.weighed:
                command = move.better.commands[0] if move.better else move.command
                return Advice(self._tables.at(game, move.before), move.seat, command)
        raise not_found()

    def advance(self, game: str, seconds: float = SECONDS_AT_ONCE) -> Done:
        """Weigh one move, and more while time lasts."""
        in_time, unsaved = for_seconds(seconds), for_seconds(SAVE_SECONDS)
        table = self._tables.load(game)
        if self._fair_play.guards(game, table):
            return Done(table.version)
        name, entries = review_of(game, table.version), self._tables.entries(game, 0, table.version)
        review = so_far = self._cache.get(name, Review) or Review()
        each = ESTIMATE_SECONDS
        if table.rules.coach.forecaster:
            moves = sum(1 for _ in by_command(entries))
            each = min(each, max(LEAST_SECONDS, SEARCH_SECONDS / moves))
        for review in reviewing(so_far, entries, partial(for_seconds, each)):
            if not in_time():
                self._cache.put(name, review)
                return Done(table.version, self._now())
            if not unsaved():
                self._cache.put(name, review)
                unsaved = for_seconds(SAVE_SECONDS)
        self._cache.put(name, replace(review, done=True))
        return Done(table.version)

    def _so_far(self, game: str, overview: GameOverview) -> Review:
        if overview.status != "finished":
            raise Refusal("not_finished", "The game is not over yet.")
        if self._fair_play.guards(game, overview):
            raise still_playing()
        return self._cache.get(review_of(game, overview.version), Review) or Review()
