"""A game announces whose turn it is, and how it ended. It never says what was played."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from domain.events import Json
from domain.messages import Refusal, msg
from domain.table.audience import may_see
from domain.table.state import Table
from projections.names import seat_names
from projections.overview import overview_of
from service.eventstore.outbox import Done
from service.features.accounts.queries import PlayerQueries
from service.features.announcements import wording
from service.features.announcements.sender import Announcement, Announcer, Said
from service.features.announcements.store import Hooks, Slot
from service.features.games.queries import GameQueries
from service.features.games.store import Tables


@dataclass(frozen=True)
class GameAnnouncements:
    _tables: Tables
    _games: GameQueries
    _players: PlayerQueries
    _hooks: Hooks
    _announcer: Announcer

    def slot_for(self, game: str, player: str) -> Slot:
        """Return where a game's webhook is kept, if this player created the game."""
        if self._games.table(game, player).creator != player:
            raise Refusal("not_a_player", "Only the player who created the game can do that.")
        return self._hooks.of_game(game, player)

    def save(self, slot: Slot, game: str, url: str, **chosen: str) -> None:
        """Set the webhook. Its first post says whose turn it is now."""
        if self._tables.load(game).status not in ("open", "active"):
            raise Refusal("game_over", "The game is over.")
        self._announcer.save(slot, Tables.stream(game), 0, url, **chosen)

    def look_at(self, tables: Mapping[str, Table]) -> None:
        """Have a worker announce those of these games that have a webhook."""
        creators = [(game, each.creator) for game, each in tables.items() if each.creator]
        self._announcer.wake([*map(Tables.stream, self._hooks.games_with_one(creators))])

    def announce(self, game: str) -> Done:
        """Post how the game stands, if that is news. The webhook goes once the end is told."""
        table = self._tables.load(game)
        slot = self._hooks.of_game(game, creator := str(table.creator))
        if not (hook := slot.get()):
            return Done(table.version)
        allowed = may_see(table, creator, False) and not self._players.is_banned(creator)
        news = self._news(game, table, hook.language) if allowed and not table.hidden else []
        untold = [each for each in news if each.name != hook.told]
        again = self._announcer.post(slot, hook, Tables.stream(game), untold, table.version)
        if table.status not in ("open", "active") and not again:
            slot.remove()
        return Done(table.version, again)

    def _news(self, game: str, table: Table, language: str) -> list[Announcement]:
        seats = [seat for seat in table.waiting_for if not table.bot_at(seat)]
        if table.status == "open" or (table.status == "active" and not seats):
            return []
        kind = {"active": "turn", "finished": "game_over"}.get(table.status, "game_cancelled")
        data = partial(self._data, game, table, seats)
        lines = partial(self._lines, game, table, seats, language)
        when, name = (table.version, kind, table.updated_at), f"{kind} {_turn(table, seats)}"
        return [Announcement(*when, data, lines, msg("News of a game"), name)]

    def _data(self, game: str, table: Table, seats: list[int]) -> Json:
        named = zip(table.seats, self._names(table, "en"), strict=True)
        return {
            "game": {"id": game, "name": table.terms.game},
            "seats": [{"player": seat.player, "name": name} for seat, name in named],
            "waiting_for": seats if table.status == "active" else [],
            "places": table.result and table.result.places,
        }

    def _lines(self, game: str, table: Table, seats: list[int], language: str) -> list[Said]:
        words = wording.about_game(table, seats, self._names(table, language))
        return [Said(words, f"/games/{game}")]

    def _names(self, table: Table, language: str) -> list[str]:
        game = overview_of(table)
        return seat_names(game, self._players.names(game.players).marked(), language)


def _turn(table: Table, seats: list[int]) -> object:
    """Return what stays the same for as long as one turn lasts."""
    if table.rules.movers:  # One seat's move begins no new turn for those who move with it.
        return max((table.called.get(seat, 0) for seat in seats), default=0)
    return table.turns + (not table.mid_turn), seats
