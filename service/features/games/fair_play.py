"""No bot, hint or review works on a copy of a game that people are still playing here."""

from dataclasses import dataclass

from domain.messages import Refusal
from domain.table.state import Table
from projections import trail
from projections.overview import GameOverview
from service.features.games.queries import GameQueries
from service.features.games.store import Tables, originals_of
from service.runtime.threads import run_in_thread
from service.storage.cache import Cache

KEEP_SECONDS = 600  # The search for a game's originals is cached for this long.
LOOK_AGAIN = 30_000  # A waiting bot asks again after this many milliseconds.


def still_playing(code: str = "still_playing") -> Refusal:
    return Refusal(
        code,
        "This is a copy of a game that people are still playing here. "
        "Bots, hints and reviews work on it once that game is over.",
    )


@dataclass(frozen=True)
class FairPlay:
    _tables: Tables
    _games: GameQueries
    _cache: Cache

    def guards(self, game: str, state: Table | GameOverview) -> bool:
        """Return whether a stored game is a fork, an import or a position of a running one."""
        terms = state.terms if isinstance(state, Table) else state
        given = (
            terms.given_position if isinstance(terms, GameOverview) else terms.position is not None
        )
        if not (terms.forked_from or terms.imported or given):
            return False
        if (originals := self._known(game)) is None:
            table = self._tables.load(game)
            originals = self._originals(game, table)
            if table.terms.forked_from:
                originals = [*originals, *self._alike_at(table, *table.terms.forked_from)]
            self._cache.put(originals_of(game), originals, KEEP_SECONDS)
        return self._any_running(originals)

    def require_free_to_fork(self, game: str, table: Table, version: int) -> None:
        copy = table.contested or self.guards(game, table)
        if copy or self._any_running(self._alike_at(table, game, version)):
            raise still_playing()

    def require_original_over(self, game: str, table: Table) -> None:
        """Refuse a copy of a running game, and a fork of one even if only bots are its rivals."""
        root = self._root(table)
        runs_here = root and root.status == "active" and not root.terms.imported
        if runs_here or self.guards(game, table):
            raise still_playing()

    def require_own_position(self, game: str, table: Table) -> None:
        """Refuse bots at a table, stored or not, whose given position is a running game's."""
        if table.terms.position is not None and self._any_running(self._alike(game, table)):
            raise still_playing()

    def _originals(self, game: str, table: Table) -> list[str]:
        """Go back through the forks to the game in which the play began."""
        # The rematch of a fork names it at version 1, and has none of its play.
        while (source := table.terms.forked_from) and source[1] > 1:
            game = source[0]
            if not (found := self._tables.find(game)):
                return []
            table = found
            if table.contested:
                return [game, *self._alike(game, table)]
            if (known := self._known(game)) is not None:
                return known
        return self._alike(game, table)

    def _alike(self, game: str, table: Table) -> list[str]:
        """Return the running games that have been in this import's positions, or this given one."""
        terms = table.terms
        if terms.imported:  # An import's times are the file's, so they prove nothing.
            return self._on_its_trail(table, game, table.version)
        if terms.position is None:
            return []
        found = self._games.having_been_in(terms.game, {trail.mark_of_start(terms, terms.position)})
        # Several pairs may play one given position, and a later game can't stop an earlier's bots.
        return [
            other
            for other, overview in self._games.overviews(found).items()
            if other != game
            and overview.created_at <= table.created_at
            and not (table.contested and overview.given_position)
        ]

    def _alike_at(self, table: Table, game: str, version: int) -> list[str]:
        """Return the running games that have been where a game stood, if its play was imported."""
        root = self._root(table)
        if not (root and root.terms.imported and version):
            return []
        return self._on_its_trail(table, game, version)

    def _root(self, table: Table) -> Table | None:
        """Return the game in which a fork's play began. Any other game is its own root."""
        root: Table | None = table
        while root and (source := root.terms.forked_from) and source[1] > 1:
            root = self._tables.find(source[0])
        return root

    def _on_its_trail(self, table: Table, game: str, version: int) -> list[str]:
        """Return the running games that have been in this game's positions, up to a version."""
        entries = self._tables.entries(game, 0, version)
        marks = run_in_thread(lambda: trail.to_compare(entries))
        return self._games.having_been_in(table.terms.game, marks)

    def _known(self, game: str) -> list[str] | None:
        return self._cache.get(originals_of(game), list[str])

    def _any_running(self, games: list[str]) -> bool:
        return any(table.contested for table in self._tables.find_all(games).values())
