"""Write a game as one file, and open such a file as a game that can be shown."""

from collections.abc import Mapping, Sequence

from domain.events import Json, plain
from domain.log import Entry, by_command
from domain.messages import msg
from domain.play.sight import WHOLE, Sight
from domain.record.audit import audit
from domain.record.fault import misfit
from domain.record.file import FORMAT, FORMAT_VERSION, Record, read_record
from domain.table.state import Table, evolve, replay
from projections import history, pictures
from projections.language import localize
from projections.log import event_views
from projections.names import seat_names
from projections.overview import overview_of


def record_of(entries: Sequence[Entry], players: Mapping[str, str], sight: Sight) -> Json:
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "last_version": entries[-1].version,
        "players": dict(sorted(players.items())),
        "events": plain(event_views(entries, sight)),
    }


def open_record(file: bytes) -> tuple[Record, bool]:
    """Check a file, and return its record and whether its commands could be judged."""
    record = read_record(file)
    verified = audit(record)
    if not verified:
        _try_showing(record.entries)
    return record, verified


def story(record: Record, language: str) -> list[str]:
    table = replay(None, record.entries)
    overview = overview_of(table, WHOLE)
    names = seat_names(overview, record.players, language)
    lines = history.lines_of(None, record.entries)
    told: list[object] = [msg("{game}: {players}", game=table.rules.title, players=names)]
    for line in lines:
        words = history.in_words(line, overview, record.players, language)
        told.append(msg("{sentence} (taken back)", sentence=words) if line.undone else words)
    if result := table.result:
        told.append(table.rules.endings[result.reason])
        places = sorted(zip(result.places, names, strict=True)) if len(names) > 1 else []
        told += [msg("Place {place}: {player}", place=place, player=name) for place, name in places]
    return [localize(words, language, names) for words in told]


def _try_showing(entries: Sequence[Entry]) -> None:
    """Show each unjudged event once, and refuse one that fails, before any page has to show it."""
    table = replay(None, entries[:1])
    for _, group in by_command(entries[1:]):
        try:
            before = table
            for entry in group:
                table = evolve(table, entry)
                _show(table, history.lines_of(before, group) if entry is group[-1] else [])
        except Exception:
            raise misfit(table.version) from None


def _show(table: Table, lines: Sequence[history.Line]) -> None:
    overview = overview_of(table, WHOLE)
    names = seat_names(overview, {}, "en")
    pictures.draw_board(overview, names, "en")
    table.play.scores(WHOLE)
    sentences = [history.message_of(line, overview) for line in lines]
    seats = [*table.waiting_for, *(table.result.winners if table.result else ())]
    localize([sentences, [names[seat] for seat in seats]], "en", names)
    if table.result:
        placed = list(zip(names, table.result.places, strict=True))
        localize([table.rules.endings[table.result.reason], placed], "en")
