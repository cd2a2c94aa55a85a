"""These commands can be given to a season. The standings come with those that need them."""

from collections.abc import Collection, Sequence

from domain.events import Command, Json
from domain.season.events import SeasonTerms
from domain.season.people import Results


class Create(Command, type="create", unlogged=("terms",)):
    game: str
    terms: SeasonTerms


class ChangeTerms(Command, type="change", unlogged=("changes",)):
    changes: Json


class Delete(Command, type="delete"):
    pass


class Hide(Command, type="hide"):
    hidden: bool


class AddAdmin(Command, type="add_admin"):
    player: str


class RemoveAdmin(Command, type="remove_admin"):
    player: str


class Count(Command, type="count"):
    tournament: str
    same_game: bool
    private: bool
    its_admin: bool


class Uncount(Command, type="uncount"):
    tournament: str
    its_private_admin: bool  # The admins of a private tournament may take it off any season.


class Merge(Command, type="merge", unlogged=("results", "bearers")):
    """Merge several people. `bearers` are the entries that have the name chosen for them."""

    entries: Sequence[str]
    results: Results
    bearers: Collection[str] | None = None


class Split(Command, type="split", unlogged=("results",)):
    entries: Sequence[str]
    results: Results


class KeepTogether(Command, type="merge", unlogged=("player", "results")):
    """The results that an account's name has joined are merged, before the account is erased."""

    player: str
    results: Results
