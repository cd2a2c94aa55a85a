"""Find who holds each place in a tournament, and what to call them."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from domain.messages import msg
from domain.tournament.events import Person
from domain.tournament.limits import renamings
from domain.tournament.state import Tournament
from projections.language import localize
from projections.names import BOT_LEVELS, ERASED, Directory
from projections.tournament_views import Holder


def holder_of(t: Tournament, entrant: str) -> Holder:
    found = t.entrants[entrant]
    people = tuple(_holder(t, person) for person in found.people)
    pair = Holder(None, entrant, confirmed=all(each.confirmed for each in people), members=people)
    return replace(pair if found.members else people[0], renamings=renamings(t, entrant))


def _holder(t: Tournament, person: Person) -> Holder:
    number = 0
    if person.bot:
        people = (one for each in t.entrants.values() for one in each.people)
        number = [one for one in people if one.bot == person.bot].index(person) + 1
    confirmed, claimed = bool(t.willing(person.name_id)), bool(person.player and person.name_key)
    left = person.player in t.left
    return Holder(person.player, person.name_id, person.bot, number, confirmed, claimed, left)


class Names(NamedTuple):
    players: Directory  # Erased accounts are left out.
    kept: Mapping[str, str]  # These are the names that were typed in, by `name_id`.
    language: str

    def of(self, holder: Holder) -> str:
        return self.known(holder) or localize(ERASED, self.language)

    def is_bot(self, holder: Holder) -> bool:
        return any(player in self.players.bots for player in holder.players)

    def marked(self) -> "Names":
        return self._replace(players=self.players.marked())

    def known(self, holder: Holder) -> str | None:
        """Return the holder's name, or None for a player who has erased their account."""
        if holder.bot:
            return f"{localize(BOT_LEVELS[holder.bot], self.language)} {holder.bot_number}"
        name = self.players.get(holder.player or "") or self.kept.get(holder.name_id)
        if name or not holder.members:
            return name
        one, other = map(self.of, holder.members)
        return localize(msg("{one} & {other}", one=one, other=other), self.language)
