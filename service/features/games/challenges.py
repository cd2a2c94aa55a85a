from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from domain.messages import Refusal, invalid, msg
from projections import listings
from service.eventstore.views import ViewStore
from service.features.accounts.queries import PlayerQueries
from service.features.accounts.store import Blocks
from service.http.limits import DAY, Rate, RateLimiter

SENT = Rate("challenges", DAY, player=200, shared=True)
# A stranger is somebody with whom the player has finished no game.
FROM_ONE_STRANGER = Rate("challenges-to-one", DAY, player=5, shared=True)
FROM_ALL_STRANGERS = Rate("challenges-from-strangers", DAY, player=30, shared=True)


@dataclass(frozen=True)
class Challenges:
    _players: PlayerQueries
    _blocks: Blocks
    _views: ViewStore
    _limiter: RateLimiter

    def meant(self, me: str, ids: Sequence[str], names: Sequence[str]) -> list[str]:
        by_id = (self.by_id(me, each, "challenge") for each in ids)
        by_name = (self.by_name(me, each, "challenge_names") for each in names)
        return list(dict.fromkeys([*by_id, *by_name]))

    def by_id(self, me: str, player: str, field: str) -> str:
        if not self._players.can_play(player):
            raise invalid(field, msg("There is no such player."))
        if player == me:
            raise invalid(field, msg("You can’t challenge yourself."))
        if self._blocks.has(me, player):
            raise Refusal("blocked", "You have blocked {name}.", name=self._name(player))
        self.require_not_blocked(me, player)
        return player

    def by_name(self, me: str, name: str, field: str) -> str:
        if not (found := self._players.find(name)):
            raise invalid(field, msg("No player is called “{name}”.", name=name))
        return self.by_id(me, found.id, field)

    def again(self, me: str, players: Sequence[str]) -> list[str]:
        """Return those of the last game's players who get a seat in my rematch."""
        others = [each for each in players if each != me and self._players.can_play(each)]
        welcome = [each for each in others if not self._blocks.has(me, each)]
        for player in welcome:
            self.require_not_blocked(me, player)
        return welcome

    def require_not_blocked(self, me: str, player: str) -> None:
        if self._blocks.has(player, me):
            name = self._name(player)
            raise Refusal("blocked", "{name} takes no challenges from you.", name=name)

    @contextmanager
    def counted(self, me: str, players: Sequence[str]) -> Iterator[None]:
        """Count the challenges that the block sends. Any number may challenge a bot's account."""
        limiter = self._limiter
        with ExitStack() as quotas:
            for player in players if limiter.enabled else ():
                quotas.enter_context(limiter.quota(SENT, me))
                past = listings.my_past(me), listings.my_past(player)
                if not self._players.names([player]).bots and not self._views.on_both(*past):
                    quotas.enter_context(limiter.quota(FROM_ONE_STRANGER, f"{me} {player}"))
                    quotas.enter_context(limiter.quota(FROM_ALL_STRANGERS, player))
            yield

    def _name(self, player: str) -> str:
        return self._players.names([player]).get(player, "")
