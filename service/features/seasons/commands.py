"""Changing a season. The rules are functions in `domain.season.rules`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from domain.events import Event
from domain.log import Cause, Entry, numbered
from domain.messages import Refusal, not_found
from domain.season import rules
from domain.season.events import SeasonCreated, SeasonDeleted
from domain.season.state import Season
from projections.tournament import OVERVIEW
from service.eventstore.idempotency import Caller
from service.eventstore.repository import Repository
from service.features.seasons.queries import SeasonQueries
from service.features.seasons.store import season_stream
from service.features.seasons.tallies import Tallies
from service.features.tournaments.queries import TournamentQueries
from service.runtime.clock import Now

Rule = Callable[[Season], Sequence[Event]]


def require_admin(s: Season, player: str | None) -> None:
    if player not in s.admins:
        raise Refusal("not_an_admin", "Only an admin of this season can do that.")


@dataclass(frozen=True)
class SeasonCommands:
    _repository: Repository[Season]
    _seasons: SeasonQueries
    _tallies: Tallies
    _tournaments: TournamentQueries
    _now: Now

    def create(self, caller: Caller, created: SeasonCreated) -> tuple[str, Season]:
        season, cause = caller.new_id(), Cause({"type": "create"}, caller.id)
        return season, self._repository.execute(
            season_stream(season),
            lambda s: [] if s else numbered(cause, [created], 0, self._now()),
            caller.idempotency,
        )

    def as_admin(self, season: str, caller: Caller, command: str, rule: Rule) -> Season:
        def checked(s: Season) -> Sequence[Event]:
            require_admin(s, caller.id)
            return rule(s)

        return self._execute(season, caller, command, checked)

    def count(self, season: str, caller: Caller, tournament: str) -> Season:
        t = self._tournaments.visible(tournament, caller.id, None)
        private, mine = t.visibility == "private" or t.hidden, caller.id in t.admins
        rule = partial(
            rules.count, tournament=tournament, game=t.game, private=private, its_admin=mine
        )
        return self.as_admin(season, caller, "count", rule)

    def uncount(self, season: str, caller: Caller, tournament: str) -> Season:
        """The admins of a private tournament may take it off any season."""

        def rule(s: Season) -> Sequence[Event]:
            counted = tournament in s.tournaments
            t = self._tournaments.read(tournament, OVERVIEW)[OVERVIEW] if counted else None
            if not (t and t.visibility == "private" and caller.id in t.admins):
                if s.hidden and caller.id not in s.admins:
                    raise not_found()
                require_admin(s, caller.id)
            return rules.uncount(s, tournament)

        return self._execute(season, caller, "uncount", rule)

    def hide(self, season: str, *, hidden: bool) -> None:
        """Hide or show a season for a moderator, who is named in their own log and not here."""
        self._execute(season, None, "hide", partial(rules.hide, hidden=hidden))

    def remove(self, season: str) -> None:
        """Delete a season for a moderator. It is safe to repeat."""

        def decide(s: Season | None) -> list[Entry]:
            if not s:
                raise not_found()
            events = [] if s.deleted else [SeasonDeleted()]
            return numbered(Cause({"type": "remove"}, None), events, s.version, self._now())

        self._repository.execute(season_stream(season), decide)

    def forget(self, player: str) -> None:
        """Keep the player's results together, now that their name goes, and end their rights."""
        for season in self._seasons.counting(self._tournaments.ids_of(player)):
            s = self._repository.load(season_stream(season)).state
            results = self._tallies.of(season, s, "en").results
            with suppress(Refusal):  # It has been deleted, or takes no more changes.
                rule = partial(rules.keep_together, player=player, results=results)
                self._execute(season, None, "merge", rule)
        for season in self._seasons.ids_of(player):
            with suppress(Refusal):  # the last admin stays, as an id with no name
                self._execute(
                    season, None, "remove_admin", partial(rules.remove_admin, player=player)
                )

    def _execute(self, season: str, caller: Caller | None, command: str, rule: Rule) -> Season:
        cause = Cause({"type": command}, caller.id if caller else None)

        def decide(s: Season | None) -> list[Entry]:
            if not s or s.deleted:
                raise not_found()
            rules.require_room(s, events := rule(s))
            return numbered(cause, events, s.version, self._now())

        key = caller.idempotency if caller else None
        return self._repository.execute(season_stream(season), decide, key)
