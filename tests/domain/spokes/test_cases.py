"""The worked cases: one turn of seat 0 each."""

import json
from pathlib import Path

import pytest

from projections.conformance.playing import send
from tests.domain.spokes.racing import given, seen
from tests.domain.tables import refusal

CASES = json.loads(Path(__file__).with_name("cases.json").read_bytes())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_turn_goes_as_the_case_says(case):
    expect, supply = case["expect"], case.get("supply", [])
    race = given(*case["bikes"], mode=case["mode"], spokes=case["spokes"], supply=supply)

    if "refused" in expect:
        assert refusal(send, race, case["command"]).code == expect["refused"]
        return
    send(race, case["command"])

    after, result = seen(race), race.table.result
    for number, bike in expect["bikes"].items():
        assert bike.items() <= after["bikes"][int(number)].items()
    assert expect.get("spokes", {}).items() <= after["spokes"].items()
    assert after["supply"] == expect.get("supply", supply)
    assert (result and ("won" if 0 in result.winners else "lost")) == expect.get("outcome")
