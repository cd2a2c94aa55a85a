"""A ban or an erasure is followed by what each feature has declared in its `wiring.py`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from service.eventstore.follow_ups import Difference
from service.features.accounts.commands import AccountCommands
from service.features.accounts.store import AccountStore, account_of
from service.storage.database import Database
from service.velodrome import Velodrome


@dataclass
class Departures:
    _app: Velodrome
    _store: AccountStore
    _accounts: AccountCommands
    _database: Database

    def differences(self, player: str, *, again: bool = False) -> Iterator[Difference]:
        """Yield what is left to do, higher features first, or a game's end could draw a round.

        A finished erasure is done `again`, for whatever a request in flight has stored since.
        """
        account, erased = self._store.find(player), self._store.is_erased(player)
        if account.banned or erased:
            for compare in reversed(self._app.on_ban):
                yield from compare(player)
        if account.erasing or (again and erased):
            for compare in reversed(self._app.on_erasure):
                yield from compare(player)
            yield Difference(account_of(player), "is half erased", partial(self._finish, player))

    def _finish(self, player: str) -> None:
        for data in self._app.personal.values():
            if data.forget:
                data.forget(player)
        with self._database.purging():
            self._accounts.finish_erasure(player)
