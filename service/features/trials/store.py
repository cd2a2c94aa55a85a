"""Each trial is a hash, and each player has an index of their trials."""

from dataclasses import dataclass

import msgspec
from msgspec import Struct

from domain.events import Json
from projections.simulation import Experiment
from projections.statistics import Tally
from service.eventstore.outbox import Outbox
from service.eventstore.queues import TRIALS
from service.storage.hashes import Hashes, JsonHash, as_json

_TERMS, _PROGRESS = "terms", "progress"


class Order(Struct, frozen=True):
    board: str
    revision: int
    games: int
    by: str
    at: int


class Progress(Struct, frozen=True):
    tally: Tally = Tally()
    moves: tuple[Json, ...] = ()  # These are of the game in hand, which may take several jobs.
    sample: tuple[Json, ...] | None = None  # These are the first game's moves.


class Trial(Struct, frozen=True):
    order: Order
    experiment: Experiment  # It has a copy of the board.
    progress: Progress = Progress()

    @property
    def done(self) -> bool:
        return self.progress.tally.games >= self.order.games


def trial_hash(trial: str) -> str:
    """Return the name of a trial's hash, which is also its name in the outbox."""
    return f"trial:{trial}"


@dataclass
class TrialStore:
    _hashes: Hashes
    _outbox: Outbox

    def find(self, trial: str) -> Trial | None:
        terms, progress = self._hashes.get(trial_hash(trial), _TERMS, _PROGRESS)
        if not terms or not progress:
            return None
        order, experiment = msgspec.json.decode(terms, type=tuple[Order, Experiment])
        return Trial(order, experiment, msgspec.json.decode(progress, type=Progress))

    def ids_of(self, player: str, board: str | None = None) -> list[str]:
        """Return the ids of a player's trials, newest first."""
        orders = self._orders(player).all()
        wanted = [key for key, order in orders.items() if board in (None, order.board)]
        return sorted(wanted, key=lambda key: -orders[key].at)

    def of(self, player: str, board: str | None = None) -> dict[str, Trial]:
        return {key: trial for key in self.ids_of(player, board) if (trial := self.find(key))}

    def add(self, key: str, trial: Trial) -> None:
        self._orders(trial.order.by).put(key, trial.order)
        terms = trial.order, trial.experiment
        fields = {_TERMS: as_json(terms), _PROGRESS: as_json(trial.progress)}
        self._outbox.put(TRIALS, trial_hash(key), fields, trial.order.at, {})

    def advance(self, key: str, before: Progress, after: Progress) -> None:
        """Store progress, unless the trial was deleted or another worker got there first."""
        self._hashes.swap(trial_hash(key), _PROGRESS, as_json(before), as_json(after))

    def remove(self, key: str, player: str) -> None:
        self._hashes.erase(trial_hash(key))
        self._orders(player).drop(key)

    def forget(self, player: str) -> None:
        for key in self.ids_of(player):
            self.remove(key, player)

    def _orders(self, player: str) -> JsonHash[Order]:
        return JsonHash(self._hashes, f"trials:{player}", Order)
