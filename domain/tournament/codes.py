"""A tournament's links, slips and games have signed codes, which only its server can make."""

from collections.abc import Callable
from dataclasses import dataclass
from hmac import compare_digest

from domain.messages import Refusal
from domain.tournament.limits import claims_undone
from domain.tournament.results import published_heat
from domain.tournament.state import Tournament


@dataclass(frozen=True)
class Codes:
    tournament: str
    _sign: Callable[..., str]

    @property
    def invite(self) -> str:
        return self._code("entry")

    def is_invite(self, given: str | None) -> bool:
        return _matches(given, self.invite)

    def game_id(self, number: int, table: int, withdrawals: int) -> str:
        """Return a table's game id, so that whoever makes that game makes the same one."""
        return self._code("table", number, table, *[withdrawals] if withdrawals else [])

    def claim(self, t: Tournament, entrant: str, member: int) -> str:
        """Return the code that claims an entry. A substitute, or an undone claim, changes it."""
        undone = claims_undone(t, entrant, member)
        name_id = t.entrant(entrant).person(member).name_id
        return self._code("claim", name_id, *[undone] if undone else [])

    def require_claim(self, t: Tournament, entrant: str, member: int, code: str) -> None:
        if not _matches(code, self.claim(t, entrant, member)):
            raise Refusal(
                "invalid_link", "This link is incomplete, or the entry has changed hands."
            )

    def seats(self, t: Tournament, number: int, table: int) -> list[str]:
        """Return the code on each seat's slip. Another draw, or a substitute, changes it."""
        place, people = (number, table, t.withdrawals(number)), t.people_at(t.heat(number, table))
        return [self._code("seat", *place, each.name_id) for each in people]

    def seat_of(
        self, t: Tournament, number: int, table: int, player: str | None, code: str | None
    ) -> int:
        """Return the seat for which a slip's code, or else a player, reports."""
        if code:
            drawn = 0 < number <= len(t.published) and 0 < table <= len(t.round(number).heats)
            for seat, expected in enumerate(self.seats(t, number, table) if drawn else ()):
                if _matches(code, expected):
                    return seat
            raise Refusal(
                "not_a_player", "This code is wrong, or the tables have been drawn again."
            )
        seated = [each.player for each in t.people_at(published_heat(t, number, table))]
        if not player or player not in seated:
            raise Refusal("not_a_player", "You have no seat at this table.")
        return seated.index(player)

    def _code(self, purpose: str, *parts: object) -> str:
        return self._sign(purpose, self.tournament, *map(str, parts))


def _matches(given: str | None, code: str) -> bool:
    return compare_digest((given or "").encode(), code.encode())
