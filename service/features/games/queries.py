from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from cachetools import FIFOCache
from msgspec.structs import replace

from domain.events import Json
from domain.messages import Message, not_found
from domain.play.judging import choices
from domain.play.position import chooser, position_of, prompt
from domain.play.sight import Sight
from domain.table.audience import may_see, sight_of
from domain.table.compound import GiveCommands
from domain.table.decider import preview
from domain.table.events import GameCreated
from domain.table.judging import acting_seat, as_if_waiting_for
from domain.table.state import Table
from domain.table.timing import seat_pauses
from domain.table.unit_of_work import UnitOfWork
from projections import listings
from projections.game import GAME_OVERVIEW, TRAIL
from projections.overview import GameOverview, overview_of
from service.eventstore.outbox import Outbox
from service.eventstore.projector import Projector
from service.eventstore.queues import VIEWS
from service.eventstore.streams import id_of, only
from service.eventstore.views import ViewStore
from service.features.accounts.queries import PlayerQueries
from service.features.clocks.queries import ClockQueries
from service.features.games.store import Tables
from service.runtime.clock import Now
from service.runtime.signer import Signer
from service.runtime.threads import run_in_thread

MOST_WAITING = 2000  # At most this many games are looked at for one player.
MOST_BEHIND = 500  # At most this many are looked at because the lists may lack them.

stream_of = Tables.stream

LIVE = listings.my_turn, listings.my_live, listings.my_calls
EVER = listings.my_turn, listings.my_live, listings.my_past


@dataclass
class GameQueries:
    _tables: Tables
    _projector: Projector
    _views: ViewStore
    _outbox: Outbox
    _players: PlayerQueries
    _clocks: ClockQueries
    _signer: Signer
    _now: Now

    def __post_init__(self) -> None:
        self._terrains = FIFOCache[str, Json](64)  # Imported games may each bring their own.

    def visible(
        self,
        game: str,
        player: str | None,
        invite: str | None = None,
        key: str | None = None,
        seat: int | None = None,
    ) -> GameOverview:
        """Return the game as far as the player may see it. Only a replay passes its `key`."""
        if not (overview := self.overviews([game]).get(game)):
            raise not_found()
        has_key = key and self._signer.matches(key, "replay", game)
        invited = self.is_invite(game, invite) or has_key
        moderator = overview.hidden and player and self._players.is_moderator(player)
        if not may_see(overview, player, bool(invited), bool(moderator)):
            raise not_found()
        overview.rules.require_installed()
        sight = sight_of(overview, player, seat)
        if sight != overview.sight and (not sight.whole or overview.rules.movers):
            table = self._tables.load(game)  # The stored view is a spectator's.
            return overview_of(table, sight_of(table, player, seat))
        return replace(overview, sight=sight, terrain=self._terrain(game, overview.terrain_digest))

    def planned(self, game: str, player: str, seat: int) -> GameOverview:
        """Return the game as one of the player's seats would see it, if it were its turn."""
        table = self.table(game, player)
        return overview_of(as_if_waiting_for(table, seat), sight_of(table, player, seat))

    def choices(
        self, game: str, player: str | None, seat: int | None
    ) -> tuple[int, list[Json], Message | None]:
        """Return the version, with the moves and any prompt of a seat, or else of the player's."""
        table, named = self._tables.load(game), seat is not None
        if seat is None and table.waiting_for:
            mine = (each for each in table.seats_of(player) if each in table.waiting_for)
            seat = chooser(table.play, Sight(next(mine, None)))
        if seat is None:
            return table.version, [], None
        sight = sight_of(table, player, seat)
        play = (as_if_waiting_for(table, seat) if named else table).play
        asked = prompt(play.rules, position_of(play, sight), seat) if play.rules.prompt else None
        return table.version, run_in_thread(partial(choices, play, seat)), asked

    def terms(self, game: str) -> GameCreated | None:
        table = self._tables.find(game)
        return table.terms if table else None

    def table(self, game: str, player: str | None, invite: str | None = None) -> Table:
        """Return the game's state to play on from. A moderator's right to look is not enough."""
        table = self._tables.load(game)
        if not may_see(table, player, self.is_invite(game, invite)):
            raise not_found()
        table.rules.require_installed()
        return table

    def preview(self, table: Table, player: str, play: GiveCommands, *, ahead: bool) -> UnitOfWork:
        if ahead:
            table = as_if_waiting_for(table, acting_seat(table, player, play.seat))
        return preview(table, play, player, self._now(), seat_pauses(table, self._clocks.pauses_of))

    def invite(self, game: str) -> str:
        return self._signer.sign("invite", game)

    def is_invite(self, game: str, given: str | None) -> bool:
        return bool(given) and self._signer.matches(given, "invite", game)

    def replay_key(self, game: str, overview: GameOverview) -> str | None:
        """Return what opens a private game's replay and pictures, but not its chat or a seat."""
        return self._signer.sign("replay", game) if overview.visibility == "private" else None

    def overviews(self, games: Sequence[str]) -> dict[str, GameOverview]:
        """Return overviews for lists. They have no terrain, and nobody's access is checked."""
        return self._projector.documents(Tables.kind, games, GAME_OVERVIEW)

    def listed(self, name: str, limit: int) -> list[str]:
        return [id_of(stream) for _, stream in self._views.listed(name, limit)]

    def awaiting(self, player: str, limit: int) -> dict[str, GameOverview]:
        """Return the games that need a move or an answer from the player, longest wait first."""
        streams = self._views.lowest([listings.my_turn(player), listings.my_calls(player)], limit)
        overviews = self.overviews([id_of(stream) for stream in dict.fromkeys(streams)])
        return {game: overview for game, overview in overviews.items() if overview.awaits(player)}

    def count_awaiting(self, player: str) -> int:
        """Count the games that wait on the player by the lists, which are a moment behind."""
        return sum(self._views.size(each(player)) for each in (listings.my_turn, listings.my_calls))

    def challenging(self, player: str) -> dict[str, GameOverview]:
        """Return the games that hold a seat for the player, oldest first."""
        streams = self._views.lowest([listings.my_calls(player)], MOST_WAITING)
        overviews = self.overviews([*map(id_of, streams)])
        return {game: each for game, each in overviews.items() if player in each.invited}

    def games_of(self, player: str, limit: int) -> dict[str, GameOverview]:
        """Return the games that wait on the player, longest first, then live and past ones."""
        games = [
            *map(id_of, self._views.lowest([listings.my_turn(player)], limit)),
            *self.listed(listings.my_live(player), limit),
            *self.listed(listings.my_past(player), limit),
        ]
        overviews = self.overviews(list(dict.fromkeys(games))[:limit])
        return {game: each for game, each in overviews.items() if each.belongs_to(player)}

    def all_of(self, player: str, *lists: Callable[[str], str]) -> dict[str, GameOverview]:
        """Return every game on some of a player's lists, even those that the lists still lack."""
        games = self._views.possibly_on(Tables.kind, *(of(player) for of in lists))
        found = self.overviews(games).items()
        return {game: each for game, each in found if player in each.insiders and not each.deleted}

    def having_been_in(self, name: str, marks: set[int]) -> list[str]:
        """Return the running games between people that have been in any of these positions."""
        # The outbox is read first, since it names the games that the list may still lack.
        behind = map(id_of, only(Tables.kind, self._outbox.pending(VIEWS))[:MOST_BEHIND])
        contested = listings.contested(name)
        games = {*behind, *self.listed(contested, self._views.size(contested) + 1)}
        found = self._projector.documents(Tables.kind, games, TRAIL).items()
        return sorted(game for game, trail in found if not marks.isdisjoint(trail))

    def _terrain(self, game: str, digest: str) -> Json:
        """Return the terrain. A player's has no digest and isn't cached, as it may be removed."""
        if not digest or (terrain := self._terrains.get(digest)) is None:
            [created] = self._tables.entries(game, after=0, limit=1)
            terrain = self._terrains[digest] = vars(created.event)["terrain"]
        return terrain
