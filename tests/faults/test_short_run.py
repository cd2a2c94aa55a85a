"""Each kind of fault once. The evidence is then doctored, to show that the checks can fail."""

import copy
from dataclasses import replace
from random import Random

from tests.faults import harness
from tests.faults.checks import commands_in, findings
from tests.faults.victim import on_linux

pytestmark = on_linux


def test_nothing_is_lost_or_doubled_and_the_checks_would_notice(tmp_path):
    random = Random(1)
    evidence, retries = harness.run(
        tmp_path, harness.schedule(len(harness.WEIGHTS), random), random
    )

    assert findings(evidence) == []
    assert retries
    assert evidence.tables
    assert evidence.abandoned
    assert evidence.departures
    assert evidence.trials[0]["games"] == 6
    for complaint, doctored in doctorings(evidence):
        assert any(complaint in finding for finding in findings(doctored)), complaint


def doctorings(evidence):
    receipt, answer = next((r, a) for r, a in evidence.answers.items() if a.command)
    entries, [left, *_] = evidence.streams[answer.stream], evidence.abandoned
    [(cup, tables), *_] = evidence.tables.items()

    def answered(**changes):
        return replace(evidence, answers=evidence.answers | {receipt: answer._replace(**changes)})

    def stored(stream, entries):
        return replace(evidence, streams=evidence.streams | {stream: entries})

    def before_first(kind, stream):
        entries = evidence.streams[stream]
        return entries[: next(n for n, each in enumerate(entries) if commands_in([each], kind))]

    given = next(
        e for e in entries if e.cause and (e.cause.idempotency_key or "").startswith(receipt)
    )
    twice = copy.deepcopy(evidence.exports)
    twice[answer.stream]["events"].insert(given.version, twice[answer.stream]["events"][-1])

    yield "lost", stored(answer.stream, entries[: given.version - 1])
    yield "doubled", stored(cup, evidence.streams[cup] * 2)
    yield "misplaced", answered(version=answer.version + 1)
    yield "changed", answered(command={"type": "unheard_of"})
    yield "never answered", replace(evidence, answers={})
    yield "unfinished", stored(left, before_first("time_out", left))
    yield "0 timeouts", stored(left, before_first("time_out", left))
    yield "fails the audit", replace(evidence, exports=twice)
    yield "wrong games", replace(evidence, tables=evidence.tables | {cup: tables[1:]})
    yield "0 results", stored(cup, before_first("take_result", cup))
    yield "views differ", replace(evidence, differences="game:1: differs")
    yield "set aside", replace(evidence, dead_letters=[("views", "game:1", "KeyError")])
    yield "never packed", replace(evidence, unpacked=[left])
    yield "hidden other than", replace(evidence, hidings=dict.fromkeys(evidence.hidings, 1))
    yield "a trial differs", replace(evidence, trials=[*evidence.trials, {"games": 7}])
    yield "a backup is unfit", replace(evidence, restored="it is cut off")
    yield "half done", replace(evidence, departures=[["a game goes on"]])
