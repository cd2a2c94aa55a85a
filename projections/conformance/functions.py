"""Play many games at random by a game's own functions, and name the first that misbehaves."""

from collections.abc import Container
from functools import partial
from itertools import count, cycle
from random import Random

from domain.chance import RandomChance
from domain.events import Command, Event, plain
from domain.kit.game import AnyGame
from domain.play.judging import legal_moves
from domain.play.position import position_of
from domain.play.sight import WHOLE
from domain.play.state import Play, new_play
from domain.table.seating import agree_terms
from domain.table.state import setting_of
from projections.simulation import MOST_MOVES

GAMES_AT_MOST, MOVES_LISTED = 500, 150_000  # Play stops after the game that reaches either.
WATCHED_MOVES = 40  # In each of the first games, this many moves are checked for purity too.


def try_functions(rules: AnyGame, mode: str) -> None:
    sizes, listed = rules.modes[mode].seats, 0
    for seed, seats in zip(range(GAMES_AT_MOST), cycle(sizes)):
        play = new_play(rules, setting_of(agree_terms(rules.name, {"mode": mode}, seats)))
        listed += _play_out(play, Random(seed), WATCHED_MOVES if seed < len(sizes) else 0)
        if listed >= MOVES_LISTED / (100 if rules.judges_moves else 1):  # A large game is slow.
            return


def _play_out(play: Play, random: Random, watched: int) -> int:
    """Return how many moves were listed on the way."""
    rules, chance, listed = play.rules, RandomChance(random), 0
    for event in [*rules.set_up(play.state, play.setting, chance)] if rules.set_up else ():
        play = _after(play, event, bool(watched))
    for number in count():
        scores = play.scores(WHOLE)
        assert len(scores) in (0, play.setting.seats), (
            f"scores must have one for each seat: {scores}"
        )
        assert {*map(type, scores)} <= {int, type(None)}, f"scores must be whole numbers: {scores}"
        if result := play.result:
            assert result.reason in rules.endings, f"endings lacks the reason {result.reason!r}"
            break
        assert number < MOST_MOVES, f"random play has not ended after {number} moves"
        seat = random.choice(play.waiting_for)
        moves = _moves(play, seat)
        move, listed = random.choice(moves), listed + len(moves)
        if number < watched:
            _require_pure(play, seat, move)
        for event in [*rules.events_of(play.state, seat, move, chance)]:
            play = _after(play, event, number < watched)
    return listed


def _moves(play: Play, seat: int) -> list[Command]:
    rules, moves = play.rules, [*legal_moves(play, seat)]
    assert moves, (
        f"seat {seat} is to move, but has no legal move. Give it a pass, or end the game. "
        f"The state is {play.state}"
    )
    for kind in {*map(type, moves)}:
        assert kind in rules.commands, f"{kind.__name__} is a legal move, but is not in commands"
    if play.secret:
        differing = {*moves} ^ {*rules.legal_moves(play.state, seat)}
        assert not differing, (
            f"seat {seat} must know a secret to tell if these are legal: {differing}"
        )
    return moves


def _require_pure(play: Play, seat: int, move: Command) -> None:
    before, decide = _written(play), partial(play.rules.events_of, play.state, seat, move)
    one, *again = ([*decide(RandomChance(Random(0)))] for _ in range(4))
    assert before == _written(play), f"decide changed the state that it was given, for {move}"
    assert all(each == one for each in again), (
        f"decide gave other events the second time, for {move}. Use only chance"
    )


def _after(play: Play, event: Event, watched: bool) -> Play:
    name, seats = type(event).__name__, event.seen_by()
    assert seats is None or isinstance(seats, Container), (
        f"{name}.seen_by must return a set of seats"
    )
    before = watched and _written(play)
    after = play.after(event)
    for state in (after.state, *after.known.values()):
        assert type(state) is type(play.state), f"evolve returned {state!r} for {event}"
    changed = watched and before != _written(play)
    assert not changed, f"evolve changed the state that it was given, for {event}. Return a new one"
    return after


def _written(play: Play) -> object:
    return plain(position_of(play, WHOLE))
