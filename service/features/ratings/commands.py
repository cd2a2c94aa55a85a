"""Keeping ratings up to date. A result is entered in its game's ledger, and then folded.

The ledger remembers where the fold has to go on, so anyone can take over from a killed worker.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from domain.catalogue import GAMES
from domain.table.state import replay
from domain.tournament.evolving import replay as replay_tournament
from projections.game import OUTCOME
from projections.ratings import HallResults, Outcome, RatedGame, fold, hall_results, outcome
from projections.tournament import HALL_RESULTS
from service.eventstore.outbox import Done, Outbox
from service.eventstore.queues import RATINGS
from service.eventstore.streams import Streams, id_of, kind_of, only
from service.eventstore.views import ViewStore
from service.features.games.store import game_stream
from service.features.ratings.store import START, Ledger, position, unpacked
from service.features.tournaments.store import tournament_stream

STRETCH = 200  # results in one write, which holds up Redis while it runs
MOST_STRETCHES = 10  # in one job, so that correcting an old result holds up no other work


class Folded(NamedTuple):
    lines: list[RatedGame]
    floors: dict[str, int]  # the leaderboard's scores, for the players with no later result
    listed: dict[str, int | None]  # the scores that the leaderboard has now


class Results(NamedTuple):
    version: int  # of their stream, or 0 if that is not known
    lines: list[RatedGame]


class RatingCommands:
    def __init__(
        self, ledgers: Mapping[str, Ledger], streams: Streams, views: ViewStore, outbox: Outbox
    ) -> None:
        self.ledgers, self._streams, self._views, self._outbox = ledgers, streams, views, outbox

    def rate(self, streams: Sequence[str], now: int) -> dict[str, Done]:
        """Count these games' and halls' results. If the fold is not done by then, they stay due."""
        found = self._read(streams)
        lines = [line for each in found.values() for line in each.lines]
        self.enter(lines)
        behind = {
            game
            for game in _by_game(lines)
            if all(self.advance(game) for _ in range(MOST_STRETCHES))
        }
        return {
            stream: Done(
                each.version or len(self._streams.read(stream)),
                now if behind & _by_game(each.lines).keys() else None,
            )
            for stream, each in found.items()
        }

    def results(self, streams: Sequence[str]) -> list[RatedGame]:
        return [line for each in self._read(streams).values() for line in each.lines]

    def enter(self, lines: Iterable[RatedGame]) -> None:
        for game, theirs in _by_game(lines).items():
            while not self._try_to_enter(self.ledgers[game], theirs):
                pass

    def advance(self, game: str) -> bool:
        """Fold one stretch of the ledger, and say whether more is left."""
        ledger = self.ledgers[game]
        revision, unfolded, rows = ledger.stretch(size=STRETCH + 1)
        if not unfolded:
            return False
        lines, floors, _ = _folded(ledger, rows[:STRETCH])
        rest = rows[STRETCH] if rows[STRETCH:] else b""
        return not ledger.write(revision, rest.partition(b" ")[0], lines, floors) or bool(rest)

    def rebuild(self) -> None:
        """Once every result is entered: drop what no game bears out, and fold from the start."""
        for game, ledger in self.ledgers.items():
            for rows in _stretches(ledger):
                if strays := self._strays(game, rows):
                    while not ledger.write(ledger.stretch().revision, START, dropped=strays):
                        pass
            ledger.strays(remove=True)
            while not ledger.write(ledger.stretch().revision, START):
                pass
            while self.advance(game):
                pass

    def unentered(self, streams: Sequence[str]) -> Iterator[str]:
        """Results that the ledger lacks or has otherwise, with no worker due to see to it."""
        for game, lines in _by_game(self.results(streams)).items():
            ledger = self.ledgers[game]
            for line, stored in zip(lines, ledger.lines([*map(position, lines)]), strict=True):
                if not (stored and stored.outcome == line.outcome) and self._lost(ledger, line):
                    yield f"{_stream_of(line)}: its result is not the one in the ratings"

    def verify(self) -> Iterator[str]:
        for game, ledger in self.ledgers.items():
            for rows in _stretches(ledger):
                if strays := self._strays(game, rows):
                    yield f"ratings of {game}: results that no game bears out: {len(strays)}"
                yield from (f"ratings of {game}: {each}" for each in _miscounts(ledger, rows))
            for player in ledger.strays(remove=False):
                yield f"ratings of {game}: player {player} has entries without a result"
            before = ledger.stretch()
            idle = before.unfolded and not self._outbox.pending(RATINGS)
            if idle and ledger.stretch() == before:
                yield f"ratings of {game}: left half counted"

    def _read(self, streams: Sequence[str]) -> dict[str, Results]:
        """From their views, or their events where those are ahead."""
        found = {}
        for kind, document in (("game", OUTCOME), ("tournament", HALL_RESULTS)):
            some = only(kind, streams)
            for stream, view in zip(some, self._views.current(some, document), strict=True):
                found[stream] = _results(stream, view[0] if view else self._replayed(stream))
        return found

    def _replayed(self, stream: str) -> Outcome | HallResults | None:
        if not (entries := self._streams.read(stream)):
            return None
        if kind_of(stream) == "game":
            return outcome(replay(None, entries))
        return hall_results(replay_tournament(None, entries))

    def _latest(self, line: RatedGame) -> Outcome | None:
        lines = _results(_stream_of(line), self._replayed(_stream_of(line))).lines
        return next((each.outcome for each in lines if each.id == line.id), None)

    def _try_to_enter(self, ledger: Ledger, lines: Sequence[RatedGame]) -> bool:
        revision, unfolded, _ = ledger.stretch()
        changed = []
        for line, stored in zip(lines, ledger.lines([*map(position, lines)]), strict=True):
            result = line.outcome
            if stored and stored.outcome.version > result.version:  # a correction overtook us
                result = self._latest(line) or result
            if not stored or stored.outcome != result:
                # The old skills are shown until the fold gets here.
                same = stored and stored.outcome.players == result.players
                changed.append(RatedGame(line.id, result, stored.skills if stored and same else ()))
        if not changed:
            return True
        earliest = min(filter(None, [unfolded, *map(position, changed)]))
        return ledger.write(revision, earliest, changed)

    def _lost(self, ledger: Ledger, line: RatedGame) -> bool:
        """The outbox is read first and the events last, in case a worker or a correction runs."""
        _, due = self._views.progress(_stream_of(line), RATINGS)
        [stored] = ledger.lines([position(line)])
        entered = stored and stored.outcome == line.outcome
        return not due and not entered and self._latest(line) == line.outcome

    def _strays(self, game: str, rows: Sequence[bytes]) -> list[bytes]:
        lines = {row: unpacked(row) for row in rows}
        real = self.results(list({_stream_of(line) for line in lines.values() if line}))
        known = {position(line) for line in real if line.outcome.game == game}
        return [row for row, line in lines.items() if not line or position(line) not in known]


def _results(stream: str, found: Outcome | HallResults | None) -> Results:
    if isinstance(found, HallResults):
        tables = found.outcomes.items()
        return Results(found.version, [RatedGame(f"{id_of(stream)}/{at}", o) for at, o in tables])
    return Results(found.version, [RatedGame(id_of(stream), found)]) if found else Results(0, [])


def _stream_of(line: RatedGame) -> str:
    return tournament_stream(line.tournament) if line.tournament else game_stream(line.id)


def _by_game(lines: Iterable[RatedGame]) -> Mapping[str, list[RatedGame]]:
    groups: dict[str, list[RatedGame]] = {}
    for line in lines:
        if line.outcome.game in GAMES:  # else it is entered when its package is back
            groups.setdefault(line.outcome.game, []).append(line)
    return groups


def _stretches(ledger: Ledger) -> Iterator[list[bytes]]:
    start = b"\0"
    while rows := ledger.stretch(start, STRETCH).rows:
        yield rows
        start = rows[-1] + b"\0"


def _folded(ledger: Ledger, rows: Sequence[bytes]) -> Folded:
    """What these consecutive rows should hold, given those before them."""
    stored = [line for line in map(unpacked, rows) if line]
    if not stored:
        return Folded([], {}, {})
    players = list({player for line in stored for player in line.outcome.players})
    entries = ledger.entries_of(players, before=position(stored[0]))
    before = {p: s.line.skill_of(p) for p, s in entries.items() if s.line}
    lines = list(fold({player: skill for player, skill in before.items() if skill}, stored))
    floors = {
        player: skill.floor
        for line in lines
        for player, skill in zip(line.outcome.players, line.skills, strict=True)
        if position(line) >= entries[player].latest
    }
    return Folded(lines, floors, {player: each.floor for player, each in entries.items()})


def _miscounts(ledger: Ledger, seen: Sequence[bytes]) -> list[str]:
    """If each stretch follows from the rows before it, the whole ledger is right."""
    first, last = seen[0].partition(b" ")[0], seen[-1].partition(b" ")[0] + b"!"
    while True:
        revision, unfolded, rows = ledger.stretch(first or START, 2 * STRETCH)
        rows = [row for row in rows if row < min(last, unfolded or last)]
        lines, floors, listed = _folded(ledger, rows)
        stored = {unpacked(row) for row in rows}
        misplaced = {player for player, floor in floors.items() if listed[player] != floor}
        found = [
            *(f"wrong after {_stream_of(line)}" for line in lines if line not in stored),
            *(f"player {p} has a gap in their history" for p in sorted(ledger.unlisted(lines))),
            *(f"player {p} is misplaced on the leaderboard" for p in sorted(misplaced)),
        ]
        if not found or ledger.stretch().revision == revision:  # else a worker came between
            return found
