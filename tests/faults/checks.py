"""What must hold after a run, however it was disturbed."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass

from domain.log import by_command
from domain.messages import Refusal
from domain.table.state import replay
from projections.record import open_record


@dataclass(frozen=True)
class Evidence:
    answers: dict  # by the key of the receipt that each must have left
    streams: dict  # the entries of every game and tournament
    exports: dict
    abandoned: list
    tables: dict
    differences: str  # what `velodrome verify` said, if it failed
    dead_letters: list
    unpacked: list  # the games that were never packed
    hidings: dict  # by stream, how often a moderator hid it or showed it again
    trials: list  # the reports of trials, all of one seed
    restored: str  # what restoring the latest backup said, if it failed
    departures: list  # for each time that players left, what has not followed


def findings(evidence):
    return [
        *_commands(evidence),
        *_games(evidence),
        *_tournaments(evidence),
        *([f"views differ: {evidence.differences}"] if evidence.differences else []),
        *(f"set aside: {job}" for job in evidence.dead_letters),
        *(f"never packed: {stream}" for stream in evidence.unpacked),
        *(
            f"hidden other than {count} times: {stream}"
            for stream, count in evidence.hidings.items()
            if commands_in(evidence.streams[stream], "hide") != count
        ),
        *(f"a trial differs: {each}" for each in evidence.trials if each != evidence.trials[0]),
        *([f"a backup is unfit: {evidence.restored}"] if evidence.restored else []),
        *(f"half done: {each}" for remains in evidence.departures for each in remains),
    ]


def commands_in(entries, kind):
    return sum(1 for entry in entries if entry.cause and entry.cause.command["type"] == kind)


def _commands(evidence):
    stored = defaultdict(list)
    for stream, entries in evidence.streams.items():
        for cause, group in by_command(entries):
            if cause.idempotency_key:
                stored[cause.idempotency_key.partition(".")[0]].append(
                    (stream, group[-1].version, cause)
                )
    for receipt in stored.keys() - evidence.answers.keys():
        yield f"stored but never answered: {stored[receipt]}"
    for receipt, answer in evidence.answers.items():
        if len(found := stored[receipt]) != 1:
            yield f"{'doubled' if found else 'lost'}: {answer}"
            continue
        [(stream, version, cause)] = found
        if stream != answer.stream or answer.version not in (None, version):
            yield f"misplaced at {stream} {version}: {answer}"
        if answer.command and not _within(answer.command, json.loads(json.dumps(cause.command))):
            yield f"changed to {cause.command}: {answer}"


def _within(sent, stored):
    return all(stored.get(name) == value for name, value in sent.items())


def _games(evidence):
    for stream, export in evidence.exports.items():
        if replay(None, evidence.streams[stream]).status != "finished":
            yield f"unfinished: {stream}"
        try:
            _, verified = open_record(json.dumps(export).encode())
        except Refusal as refusal:
            yield f"fails the audit: {stream}: {refusal.reason}"
        else:
            if not verified:
                yield f"fails the audit: {stream}"
    for stream in evidence.abandoned:
        if (count := commands_in(evidence.streams[stream], "time_out")) != 1:
            yield f"{count} timeouts: {stream}"


def _tournaments(evidence):
    made = defaultdict(Counter)
    for stream in evidence.exports:
        if fixture := evidence.streams[stream][0].event.tournament:
            made[f"tournament:{fixture.id}"][stream] += 1
    for cup in made.keys() | evidence.tables.keys():
        tables = evidence.tables.get(cup, [])
        if made[cup] != Counter(tables):
            yield f"wrong games: {cup} has the tables {tables} and the games {list(made[cup])}"
        if (count := commands_in(evidence.streams[cup], "take_result")) != len(tables):
            yield f"{count} results for {len(tables)} tables: {cup}"
