"""The search plays any game from its rules, and from only what its seat knows."""

from dataclasses import replace
from functools import reduce
from itertools import count
from random import Random

import pytest

from domain.catalogue import GAMES
from domain.chance import RandomChance
from domain.kit import Command, Event, Game, Setting, rank, won_by
from domain.play import judging
from domain.play.bots import PLAYOUTS, choose
from domain.play.search import search
from domain.play.state import Play, new_play
from domain.result import drawn

SEEDS = range(5)
LINES = "012", "345", "678", "036", "147", "258", "048", "246"


class Pick(Command, type="pick"):
    number: object


class Picked(Event, game="picks", name="picked", stored=False):
    number: object


class Sealed(Event, game="sealed_picks", name="sealed"):
    seat: int
    number: int

    def seen_by(self):
        return {self.seat}


def picks(seats, numbers, length, **parts):
    """Make a game whose state is the numbers that the seats have picked, in turn."""
    usual = {
        "name": "picks",
        "begin": lambda seats: (),
        "to_move": lambda made: None if len(made) == length else len(made) % seats,
        "moves": lambda made: [Pick(number) for number in numbers],
        "decide": lambda made, pick, chance: [Picked(pick.number)],
        "evolve": lambda made, event: (*made, event.number),
    }
    return new_play(Game(seats=[seats], commands=[Pick], **usual | parts), Setting(seats, {}, {}))


def noughts_and_crosses(taken):
    def result(made):
        if any({*line} <= {*made[::-2]} for line in LINES):
            return won_by((len(made) - 1) % 2, 2, "line")
        return drawn(2, "full") if len(made) == 9 else None

    def moves(made):
        return [Pick(cell) for cell in "012345678" if cell not in made]

    return after(picks(2, (), None, moves=moves, result=result), map(Picked, taken))


def after(play, events):
    return reduce(Play.after, list(events), play)


def example(name, seats=2, **options):
    play = new_play(GAMES[name], Setting(seats, options, {}))
    return after(play, judging.start(play, RandomChance(Random(0))))


def choices(play, level="medium", seat=None):
    seat = play.waiting_for[0] if seat is None else seat
    return [choose(play, seat, level, Random(seed)) for seed in SEEDS]


def numbers(play, level="medium"):
    return {pick.number for pick in choices(play, level)}


@pytest.mark.parametrize(("taken", "cell"), [("0314", "2"), ("041", "2"), ("4081", "2")])
def test_one_playout_is_enough_to_win_at_once_or_else_to_block(taken, cell):
    play = noughts_and_crosses(taken)
    for seed in SEEDS:
        assert search(play, len(taken) % 2, 1, Random(seed), lambda: True) == Pick(cell)


def test_hard_sees_a_fork_coming():
    assert choose(noughts_and_crosses("048"), 1, "hard", Random(0)).number in "1357"


@pytest.mark.parametrize("name", ["hex", "goofspiel", "liars_dice"])
def test_a_search_with_no_time_still_makes_a_legal_move(name):
    play = example(name)
    assert choose(play, 0, "hard", Random(0), lambda: False) in judging.legal_moves(play, 0)


def test_a_search_stops_once_its_time_is_up():
    asked = count()
    choose(example("hex"), 0, "hard", Random(0), lambda: next(asked) < 10)
    assert next(asked) < 15


def test_a_seed_fixes_the_move():
    play = example("hex", size=5)
    assert choices(play) == choices(play)


@pytest.mark.parametrize("seats", [1, 2, 12])
def test_a_seat_plays_for_its_own_score(seats):
    play = picks(seats, [2, 9, 1], seats, scores=lambda made: (*made, *[None] * seats)[:seats])
    assert numbers(play) == {9}


def test_a_lone_player_does_not_end_the_game_just_because_it_can():
    def to_move(made):
        return None if 0 in made or len(made) == 3 else 0

    assert numbers(picks(1, [0, 1], 3, to_move=to_move, scores=lambda made: [sum(made)])) == {1}


def test_it_learns_that_the_lowest_score_wins():
    def scores(made):
        return sum(made[::2]), sum(made[1::2])

    def result(made):
        return rank(dict(enumerate(scores(made))), (), "fewest") if len(made) == 6 else None

    assert numbers(picks(2, [9, 1], 6, scores=scores, result=result)) == {1}


def test_a_partners_points_count_as_its_own():
    def scores(made):
        return (0, 0, 5, 0) if made[:1] == ("give",) else (1, 0, 0, 0)

    def result(made):
        if len(made) == 4:
            return rank({seat: -sum(scores(made)[seat % 2 :: 2]) for seat in range(4)}, (), "most")
        return None

    parts = {"scores": scores, "result": result, "side_of": lambda made, seat: seat % 2}
    assert numbers(picks(4, ["keep", "give"], 4, **parts)) == {"give"}


def test_it_weighs_the_odds():
    def decide(made, pick, chance):
        return [Picked(chance.roll(1)[0] <= pick.number)]

    def result(made):
        return won_by(0 if made[0] else 1, 2, "rolled") if made else None

    assert numbers(picks(2, [1, 5, 2], 1, decide=decide, result=result)) == {5}


def test_a_game_may_never_end_and_its_moves_may_hold_lists():
    assert search(picks(2, [[1], [2]], None), 0, 5, Random(0), lambda: True).number in ([1], [2])


def test_a_rival_is_not_taken_to_see_a_sealed_move():
    """Any number but 0 wins unless it is matched, so 0 is best only if the rival can peek."""

    def scores(made):
        return [0, 0] if len(made) < 2 or not made[0] else [-1 if made[0] == made[1] else 9, 0]

    play = picks(
        2,
        range(6),
        2,
        name="sealed_picks",
        movers=lambda made: range(len(made), 2),
        decide_for=lambda made, seat, pick, chance: [Sealed(seat, pick.number)],
        guess=lambda made, seat, random: made,
        scores=scores,
    )
    assert 0 not in numbers(play, "hard")


def test_a_rivals_secret_makes_no_difference_to_the_move():
    play = example("goofspiel", cards=4)
    low, *_, high = judging.legal_moves(play, 0)
    one, other = (after(play, judging.decide(play, 0, bid, None)) for bid in (low, high))
    assert choices(one) == choices(other)


def liars_dice(bid):
    play = example("liars_dice")
    cups = replace(play.state, dice={0: (2, 3, 3, 3, 5)}, bid=bid)
    return Play(play.rules, play.setting, cups)


def test_it_calls_an_absurd_bid():
    assert {move.type for move in choices(liars_dice((6, 4, 1)))} == {"call"}


def test_it_raises_a_bid_that_it_knows_to_be_true_and_not_absurdly():
    for move in choices(liars_dice((1, 3, 1))):
        assert move.count <= (2, 3, 3, 3, 5).count(move.face) + 2


def test_hard_keeps_to_the_games_own_medium_unless_it_finds_better(monkeypatch):
    monkeypatch.setitem(PLAYOUTS, "hard", 200)
    bots = {"medium": lambda made, random: Pick(2)}
    assert numbers(picks(2, range(4), 2, bots=bots), "hard") == {2}
    scored = picks(2, [2, 9], 2, bots=bots, scores=lambda made: (*made, 0, 0)[:2])
    assert numbers(scored, "hard") == {9}
