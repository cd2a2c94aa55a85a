"""These keep ratings up to date. A result is entered in its game's ledger, and then folded.

The ledger remembers where the fold has to go on, so anyone can take over from a killed worker.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from domain.catalogue import GAMES
from projections.ratings import RatedGame, fold
from service.eventstore.outbox import Done, Outbox
from service.eventstore.queues import RATINGS
from service.features.ratings.sources import Results, Sources, stream_of
from service.features.ratings.store import START, Ledger, Ledgers, position, unpacked
from service.runtime.clock import Now

STRETCH = 200  # One write has this many results, since it holds up Redis while it runs.
MOST_STRETCHES = 10  # One job folds this many, so that an old correction holds up no other work.


class Folded(NamedTuple):
    lines: list[RatedGame]
    floors: dict[str, int]  # These are the new scores of the players with no later result.
    listed: dict[str, int | None]  # These are the scores that the leaderboard has now.


@dataclass
class RatingCommands:
    ledgers: Ledgers
    _sources: Sources
    _outbox: Outbox
    _now: Now

    def rate(self, streams: Sequence[str]) -> dict[str, Done]:
        """Count the results that these streams affect. They stay due until the fold is done."""
        now, found = self._now(), self._sources.affected(streams)
        lines = [line for each in found.values() for line in each.lines]
        self.enter(lines)
        games = _by_game(lines)
        behind = {game for game in games if all(self.advance(game) for _ in range(MOST_STRETCHES))}

        def done(stream: str) -> Done:
            read = found.get(stream, Results(0, []))
            theirs = found.get(read.tournament or stream, read).lines
            return Done(read.version, now if behind & _by_game(theirs[:1]).keys() else None)

        return {stream: done(stream) for stream in streams}

    def results(self, streams: Sequence[str]) -> list[RatedGame]:
        return [line for each in self._sources.own(streams).values() for line in each.lines]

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

    def fold_again(self) -> None:
        """Have the next fold of each ledger begin at its first result."""
        for ledger in self.ledgers.values():
            while ledger.stretch(START, 1).rows and not ledger.write(ledger.revision(), START):
                pass

    def rebuild(self) -> None:
        """Drop what no game bears out, and fold from the start. Enter every result first."""
        self.fold_again()
        for game, ledger in self.ledgers.items():
            for rows in _stretches(ledger):
                if strays := self._strays(game, rows):
                    while not ledger.write(ledger.revision(), START, dropped=strays):
                        pass
            ledger.strays(remove=True)
            while self.advance(game):
                pass

    def unentered(self, streams: Sequence[str]) -> Iterator[str]:
        """Describe each result that the ledger lacks or has wrong, if no worker is due for it."""
        for game, lines in _by_game(self.results(streams)).items():
            for line in self._unattended(self.ledgers[game], lines):
                yield f"{stream_of(line)}: its result is not the one in the ratings"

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

    def _try_to_enter(self, ledger: Ledger, lines: Sequence[RatedGame]) -> bool:
        """Enter what differs. It is read again after the revision, so no older result wins."""
        revision, unfolded, _ = ledger.stretch()
        latest = self._sources.latest(differing := _differing(ledger, lines))
        if not (changes := _differing(ledger, [latest.get(line.id, line) for line in differing])):
            return True
        left = sorted(
            (position(old), player)
            for new, old in changes.items()
            if old
            for player in {*old.outcome.players} - {*new.outcome.players}
        )
        starts = [unfolded, *map(position, changes), *_before_leaving(ledger, left)]
        entered = [_with_old_skills(*each) for each in changes.items()]
        return ledger.write(revision, min(filter(None, starts)), entered, left=left)

    def _unattended(self, ledger: Ledger, lines: Sequence[RatedGame]) -> list[RatedGame]:
        """Return the lost lines. The outbox is read first and the events last, as workers run."""
        if not (differing := [*_differing(ledger, lines)]):
            return []
        due = self._sources.affected(self._outbox.pending(RATINGS)).values()
        in_hand = {line.id for each in due for line in each.lines}
        lost = [line for line in _differing(ledger, differing) if line.id not in in_hand]
        latest = self._sources.latest(lost)
        return [line for line in lost if latest.get(line.id) == line]

    def _strays(self, game: str, rows: Sequence[bytes]) -> list[bytes]:
        lines = {row: unpacked(row) for row in rows}
        real = self._sources.latest(filter(None, lines.values())).values()
        known = {position(line) for line in real if line.outcome.game == game}
        return [row for row, line in lines.items() if not line or position(line) not in known]


def _differing(ledger: Ledger, lines: Sequence[RatedGame]) -> dict[RatedGame, RatedGame | None]:
    """Return the lines that the ledger has otherwise, each with what it has instead."""
    pairs = zip(lines, ledger.lines([*map(position, lines)]), strict=True)
    return {
        new: old
        for new, old in pairs
        if (old.outcome != new.outcome if old else new.outcome.players)
    }


def _with_old_skills(new: RatedGame, old: RatedGame | None) -> RatedGame:
    """Keep the old skills, to be shown until the fold gets here."""
    skills = tuple(filter(None, map(old.skill_of, new.outcome.players))) if old else ()
    return RatedGame(new.id, new.outcome, skills if len(skills) == len(new.outcome.players) else ())


def _before_leaving(ledger: Ledger, left: Sequence[tuple[bytes, str]]) -> Iterator[bytes]:
    """Yield the results from which the fold puts these players back on the leaderboard."""
    for player, at in {player: at for at, player in reversed(left)}.items():
        if earlier := ledger.entries_of([player], before=at)[player].line:
            yield position(earlier)


def _by_game(lines: Iterable[RatedGame]) -> Mapping[str, list[RatedGame]]:
    groups: dict[str, list[RatedGame]] = {}
    for line in lines:
        if line.outcome.game in GAMES:  # Otherwise it is entered when its package is back.
            groups.setdefault(line.outcome.game, []).append(line)
    return groups


def _stretches(ledger: Ledger) -> Iterator[list[bytes]]:
    start = b"\0"
    while rows := ledger.stretch(start, STRETCH).rows:
        yield rows
        start = rows[-1] + b"\0"


def _folded(ledger: Ledger, rows: Sequence[bytes]) -> Folded:
    """Return what these consecutive rows should hold, given those before them."""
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
    """Describe where a stretch doesn't follow from the rows before it."""
    first, last = seen[0].partition(b" ")[0], seen[-1].partition(b" ")[0] + b"!"
    while True:
        revision, unfolded, rows = ledger.stretch(first or START, 2 * STRETCH)
        rows = [row for row in rows if row < min(last, unfolded or last)]
        lines, floors, listed = _folded(ledger, rows)
        stored = {unpacked(row) for row in rows}
        misplaced = {player for player, floor in floors.items() if listed[player] != floor}
        found = [
            *(f"wrong after {stream_of(line)}" for line in lines if line not in stored),
            *(f"player {p} has a gap in their history" for p in sorted(ledger.unlisted(lines))),
            *(f"player {p} is misplaced on the leaderboard" for p in sorted(misplaced)),
        ]
        if not found or ledger.revision() == revision:  # Otherwise a worker came between.
            return found
