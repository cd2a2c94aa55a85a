"""A battle's odds beforehand, and its report afterwards."""

from collections import Counter
from itertools import product

import pytest

from domain.games.kanno import combat
from domain.games.kanno.reports import outcome
from domain.games.kanno.war import evolve
from projections.history import in_words, lines_of
from projections.language import localize
from projections.overview import overview_of
from tests.domain.kanno.campaign import (
    SOUTH,
    TADAYOSHI,
    TAKAUJI,
    Dice,
    bands,
    end_phase,
    general,
    shown,
    war,
)

COURT, PARTY = "Southern Court", "Takauji’s party"
WINS = f"{PARTY} wins, since it has the most units left, 3 against 2; {COURT}"


def battles(uow):
    return [line for line in lines_of(None, uow.entries) if line.kind == "battle"]


def test_a_side_with_more_dice_and_equal_losses_is_told_why_it_retreats():
    south = general("kusunoki", SOUTH, "kyo", 3) + bands(SOUTH, "kyo", 2)

    uow, _ = end_phase(south + bands(TAKAUJI, "kyo", 4), [6, 1, 1, 1, 1], [5, 2, 2, 2])

    [line] = battles(uow)
    assert in_words(line, overview_of(uow.table), {}, "en") == (
        "Battle in Kyō. "
        f"{COURT}, with 3 units, rolled 6 1 1 1 1 against {PARTY} and lost 1 band, leaving 2. "
        f"{PARTY}, with 4 units, rolled 5 2 2 2 against {COURT} and lost 1 band, leaving 3. "
        f"{WINS} must retreat."
    )
    assert [each["to"] for each in line.facts["attacks"]] == ["ise", None]


@pytest.mark.parametrize(
    ("area", "others", "rolls", "told"),
    [
        (
            "shikoku",
            [],
            ([1, 1], [1, 1, 1]),
            f"{WINS} stays, since it needs a general to retreat over water.",
        ),
        (
            "kita_mutsu",
            bands(TADAYOSHI, "dewa") + bands(TAKAUJI, "minami_mutsu"),
            ([1, 1], [1, 1, 1]),
            f"{WINS} stays, since enemies block every retreat.",
        ),
        (
            "kyo",
            [],
            ([1, 1], [6, 6, 1]),
            f"{PARTY} wins, since only it has units left; {COURT} is wiped out.",
        ),
        (
            "kyo",
            [],
            ([6, 1], [1, 1, 1]),
            "Nobody wins or retreats, since the largest sides tie with 2 units left.",
        ),
        (
            "kyo",
            bands(TADAYOSHI, "kyo", 1),
            ([1, 1], [1, 1, 1], [5]),
            "Nobody wins or retreats, since the largest sides tie with 2 units left.",
        ),
    ],
)
def test_one_sentence_gives_the_outcome_and_its_reason(area, others, rolls, told):
    uow, _ = end_phase(bands(SOUTH, area, 2) + bands(TAKAUJI, area, 3) + others, *rolls)
    assert localize(outcome(battles(uow)[0].facts), "en") == told


def test_both_sides_can_be_wiped_out():
    uow, _ = end_phase(bands(SOUTH, "kyo") + bands(TAKAUJI, "kyo"), [5], [6])
    assert localize(outcome(battles(uow)[0].facts), "en").startswith("Every side is wiped out")


def test_a_later_battle_counts_those_who_are_there_by_then():
    units = bands(SOUTH, "dewa", 2) + bands(TAKAUJI, "dewa", 3)
    units += bands(SOUTH, "kyo", 4) + bands(TAKAUJI, "kyo")

    uow, _ = end_phase(units, [1] * 2, [6, 1, 1], [1] * 4, [1])

    counts = [
        [(a["before"], a["after"], a["fate"]) for a in b.facts["attacks"]] for b in battles(uow)
    ]
    assert counts == [[(2, 1, "retreats"), (3, 3, "wins")], [(4, 4, "wins"), (1, 1, "retreats")]]


@pytest.mark.parametrize(
    "units",
    [
        general("a", SOUTH, "kyo", 3) + bands(SOUTH, "kyo") + bands(TAKAUJI, "kyo", 3),
        bands(SOUTH, "kyo", 2) + bands(TAKAUJI, "kyo", 2) + bands(TADAYOSHI, "kyo", 3),
    ],
)
def test_the_odds_are_those_of_every_way_that_the_dice_can_fall(units):
    uow = war(units + bands(SOUTH, "saikai"))
    state, wins = uow.table.play.state, Counter()
    counts = [combat.strength(each) for each in state.camps["kyo"].values()]
    for dice in product((1, 2, 6), repeat=sum(counts)):  # One face in three is a hit.
        rolls = [dice[sum(counts[:n]) :][:count] for n, count in enumerate(counts)]
        left = evolve(state, combat.battle(state, "kyo", Dice(*rolls))).camps.get("kyo", {})
        largest = [side for side in left if len(left[side]) == max(map(len, left.values()))]
        wins.update(largest if len(largest) == 1 else ())

    chances = {side: wins[side] / 3 ** sum(counts) for side in state.camps["kyo"]}
    assert shown(uow)["odds"] == {"kyo": pytest.approx(chances, abs=1e-4)}


def test_the_largest_battle_has_odds():
    units = [
        each for n in range(299) for each in general(f"g{n}", (SOUTH, TAKAUJI)[n % 2], "kyo", 3)
    ]
    odds = shown(war(units + bands(SOUTH, "saikai")))["odds"]["kyo"]
    assert 1 > odds[SOUTH] > odds[TAKAUJI] > 0
