"""A trial's hash, and each player's index of theirs."""

import msgspec
from msgspec import Struct

from domain.events import Json
from projections.simulation import Experiment
from projections.statistics import Tally
from service.storage.hashes import Hashes

_TERMS, _PROGRESS = "terms", "progress"


class Order(Struct, frozen=True):
    board: str
    revision: int
    games: int
    by: str
    at: int


class Progress(Struct, frozen=True):
    tally: Tally = Tally()
    moves: tuple[Json, ...] = ()  # of the game in hand, which may take more than one job
    sample: tuple[Json, ...] | None = None  # the first game's


class Trial(Struct, frozen=True):
    order: Order
    experiment: Experiment  # it has a copy of the board
    progress: Progress = Progress()

    @property
    def done(self) -> bool:
        return self.progress.tally.games >= self.order.games


def trial_hash(trial: str) -> str:
    """It is also the trial's name in the outbox."""
    return f"trial:{trial}"


def _index(player: str) -> str:
    return f"trials:{player}"


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class TrialStore:
    def __init__(self, hashes: Hashes) -> None:
        self._hashes = hashes

    def find(self, trial: str) -> Trial | None:
        terms, progress = self._hashes.get(trial_hash(trial), _TERMS, _PROGRESS)
        if not terms or not progress:
            return None
        order, experiment = msgspec.json.decode(terms, type=tuple[Order, Experiment])
        return Trial(order, experiment, msgspec.json.decode(progress, type=Progress))

    def ids_of(self, player: str, board: str | None = None) -> list[str]:
        """Newest first."""
        entries = self._hashes.read(_index(player)).items()
        orders = {key: msgspec.json.decode(each, type=Order) for key, each in entries}
        wanted = [key for key, order in orders.items() if board in (None, order.board)]
        return sorted(wanted, key=lambda key: -orders[key].at)

    def of(self, player: str, board: str | None = None) -> dict[str, Trial]:
        return {key: trial for key in self.ids_of(player, board) if (trial := self.find(key))}

    def add(self, key: str, trial: Trial) -> None:
        self._hashes.put(_index(trial.order.by), {key: _json(trial.order)})
        terms = _json((trial.order, trial.experiment))
        self._hashes.put(trial_hash(key), {_TERMS: terms, _PROGRESS: _json(trial.progress)})

    def advance(self, key: str, before: Progress, after: Progress) -> None:
        """Unless it was deleted, or another worker did the same work first."""
        self._hashes.swap(trial_hash(key), _PROGRESS, _json(before), _json(after))

    def remove(self, key: str, player: str) -> None:
        self._hashes.erase(trial_hash(key))
        self._hashes.drop(_index(player), key)

    def forget(self, player: str) -> None:
        for key in self.ids_of(player):
            self.remove(key, player)
