"""Work out which entries in a season's tournaments belong to the same person.

Each name is judged as it stood when its tournament ended, so a later rename changes nothing.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from domain.season.state import Season


class Finish(NamedTuple):
    """A finish says how one person ended one tournament."""

    entry: str
    tournament: str
    rank: int
    paid_as: int | None  # They earn the points of this rank, if they earn any.
    player: str | None
    roster_name: str | None  # Names are compared here without regard to case or width.


class Account(NamedTuple):
    created_at: int
    names: Mapping[str, str]  # It holds the account's name at the end of each tournament.


class Results(NamedTuple):
    """These are a season's finishes, with the facts that show whose they are."""

    counted: Sequence[Finish]
    uncounted: Sequence[Finish]  # Their tournaments don't count now, but still show who is who.
    ended_at: Mapping[str, int]
    accounts: Mapping[str, Account]


class Person(NamedTuple):
    finishes: list[Finish]  # These are the ones that count.
    entries: set[str]
    named_after: str | None  # An admin has chosen to show the name of this entry.


def people(s: Season, results: Results) -> list[Person]:
    """Group the finishes by account, or else by name, and then as the admins have ruled."""
    group, merged = dict(_by_account_or_name(results)), dict[object, object]()

    def person(entry: str) -> object:
        found = group[entry]
        while found in merged:
            found = merged[found]
        return found

    for n, ruling in enumerate(s.rulings):
        known = [entry for entry in ruling.entries if entry in group]
        if ruling.merges:
            merged |= dict.fromkeys({person(entry) for entry in known}, n)
        else:
            group |= dict.fromkeys(known, n)
    chosen = {
        person(entry): entry for each in s.rulings if (entry := each.named_after or "") in group
    }
    finishes, entries = defaultdict(list), defaultdict(set)
    for finish in results.counted:
        finishes[person(finish.entry)].append(finish)
    for entry in group:
        entries[person(entry)].add(entry)
    return [Person(theirs, entries[who], chosen.get(who)) for who, theirs in finishes.items()]


def _by_account_or_name(results: Results) -> Iterator[tuple[str, object]]:
    """Yield each entry with a key that it shares with the same person's other entries."""
    finishes = sorted(
        [*results.counted, *results.uncounted], key=lambda each: results.ended_at[each.tournament]
    )
    namesakes = _Namesakes(results, finishes)
    last_borne_by, on_their_own = dict[str, str](), set[str]()
    for finish in finishes:
        name = finish.roster_name
        if finish.player:
            if called := namesakes.name_of(finish.player, finish.tournament):
                last_borne_by[called] = finish.player
            yield finish.entry, finish.player
        elif not name:
            yield finish.entry, finish.entry
        elif name not in on_their_own and (
            owner := namesakes.owner(name, finish.tournament, last_borne_by.get(name))
        ):
            last_borne_by[name] = owner
            yield finish.entry, owner
        else:
            on_their_own.add(name)  # An account that takes this name later is somebody else.
            yield finish.entry, (name,)


class _Namesakes:
    """This finds the account that a name on a roster stands for."""

    def __init__(self, results: Results, finishes: Sequence[Finish]) -> None:
        self._results = results
        self._played = {(each.player, each.tournament) for each in finishes if each.player}
        self._on_rosters = defaultdict[str, set[str]](set)
        self._claimed = defaultdict[str, set[str]](set)
        first_played = dict[str, str]()
        for each in finishes:
            if each.roster_name and each.player:
                self._claimed[each.roster_name].add(each.player)
            elif each.roster_name:
                self._on_rosters[each.roster_name].add(each.tournament)
            if each.player and each.player in results.accounts:
                first_played.setdefault(each.player, each.tournament)
        self._holders = {
            (name, tournament): player
            for player, account in results.accounts.items()
            for tournament, name in account.names.items()
            if name in self._on_rosters and self._existed(player, tournament)
        }
        self._began_as = defaultdict[str | None, list[str]](list)
        for player, tournament in first_played.items():
            self._began_as[self.name_of(player, tournament)].append(player)

    def name_of(self, player: str, tournament: str) -> str | None:
        account = self._results.accounts.get(player)
        return account.names.get(tournament) if account else None

    def owner(self, name: str, tournament: str, last_borne_by: str | None) -> str | None:
        """Return the one account that the name stands for, if there is just one.

        That is whoever had the name as the tournament ended, or else earlier in the season, or else
        whoever signed up afterwards and played under it. A claim on an entry of that name counts
        as much. An account that has met the name in a tournament is somebody else.
        """

        def may_be(player: str) -> bool:
            return not any((player, each) in self._played for each in self._on_rosters[name])

        later = (each for each in self._began_as[name] if not self._existed(each, tournament))
        in_order = self._holders.get((name, tournament)), last_borne_by, *later
        by_name = [each for each in in_order if each and may_be(each)]
        found = {*by_name[:1], *filter(may_be, self._claimed[name])}
        return found.pop() if len(found) == 1 else None

    def _existed(self, player: str, tournament: str) -> bool:
        return self._results.accounts[player].created_at <= self._results.ended_at[tournament]
