"""What every game must do, in each of its modes. A new game passes this file unchanged."""

from functools import cache
from itertools import accumulate
from random import Random
from typing import NamedTuple
from xml.etree import ElementTree

import msgspec
import pytest

from domain.catalogue import GAMES
from domain.events import plain, read_event
from domain.log import Entry
from domain.messages import Refusal
from domain.table.seating import agree_terms
from domain.table.state import Table, evolve, replay
from projections import history
from projections.board import board_view
from projections.language import LANGUAGES, localize
from projections.pictures import draw
from tests.domain.tables import (
    bot_move,
    legal_moves,
    play_out,
    random_move,
    refusal,
    resign,
    resume,
    send,
    sit_down,
)

MODES = [(game.name, mode) for game in GAMES.values() for mode in game.modes]


class Played(NamedTuple):
    entries: list[Entry]
    turns: list[Table]  # before each move
    end: Table

    def every_version(self):
        first, *rest = self.entries
        return list(accumulate(rest, evolve, initial=replay(None, [first])))


@cache
def play(game, mode, seats, choose):
    uow = sit_down(game, {"mode": mode}, seats)
    *turns, end = play_out(uow, choose)
    return Played(uow.entries, turns, end)


@pytest.fixture(params=MODES, ids="-".join)
def mode(request):
    return request.param


@pytest.fixture
def at_random(mode):
    game, name = mode
    return play(game, name, min(GAMES[game].modes[name].seats), random_move)


@pytest.fixture
def by_bots(mode):
    game, name = mode
    return play(game, name, max(GAMES[game].modes[name].seats), bot_move)


@pytest.fixture(params=["at_random", "by_bots"])
def played(request, mode):
    return request.getfixturevalue(request.param)


def spread(items, count):
    """A few of them, evenly from the first to the last."""
    return [items[n] for n in sorted({i * (len(items) - 1) // (count - 1) for i in range(count)})]


def is_json(value):
    if type(value) is dict:
        return all(type(key) is str and is_json(item) for key, item in value.items())
    if type(value) in (list, tuple):
        return all(map(is_json, value))
    return value is None or type(value) in (str, int, float, bool)


def assert_spoken_in_every_language(words, seats=0):
    names = [f"Player {seat}" for seat in range(seats)]
    localized = {localize(words, language, names) for language in LANGUAGES}
    assert len(localized) == len(LANGUAGES), f"not translated: {localized}"
    assert all(text and "{" not in text for text in localized)


def test_play_ends_with_a_result_that_places_every_seat(played):
    end, places = played.end, played.end.result.places
    assert (end.status, end.waiting_for) == ("finished", [])
    assert len(places) == len(end.seats)
    assert all(place == 1 + sum(other < place for other in places) for place in places)
    assert all(places[seat] == 1 for seat in end.result.winners)
    assert end.result.reason in end.rules.endings


def test_replay_equals_the_live_state(played):
    for table in spread([*played.turns, played.end], 5):
        assert replay(None, played.entries[: table.version]) == table


def test_every_event_survives_storage(played):
    for event in (entry.event for entry in played.entries):
        stored = msgspec.json.encode(event)
        assert read_event(event.stored_name, event.stored_version, stored) == event


def test_a_refusal_has_a_reason_and_changes_nothing(by_bots):
    moments = spread(by_bots.turns, 5)
    moves = [move for table in moments for move in spread(legal_moves(table), 3)]
    refused = 0
    for table in moments:
        for move in moves:  # most of them belong to another moment
            uow = resume(table)
            try:
                send(uow, move)
            except Refusal as no:
                refused += 1
                assert uow.entries == []
                assert_spoken_in_every_language(no.reason, len(table.seats))
        assert table == replay(None, by_bots.entries[: table.version])
    assert refused


def test_nobody_moves_out_of_turn_or_after_the_end(by_bots):
    for table in spread(by_bots.turns, 3):
        move = legal_moves(table)[0]
        for seat in set(range(len(table.seats))) - set(table.waiting_for):
            assert refusal(send, resume(table), move, seat).code == "not_your_turn"
        assert refusal(send, resume(by_bots.end), move, 0).code == "game_over"


def test_every_choice_is_accepted(played):
    for table in spread(played.turns, 4):
        assert is_json(table.rules.choices(table.play))
        moves = legal_moves(table)
        assert moves
        assert all(send(resume(table), move) for move in moves)


def test_every_bot_moves_legally(by_bots):
    for level in by_bots.end.rules.bots:
        few = [by_bots.turns[0], by_bots.turns[len(by_bots.turns) * 3 // 4]]
        for table in by_bots.turns if level == "easy" else few:
            assert send(resume(table), bot_move(table, Random(1), level))


def test_any_seat_can_resign_at_any_point(by_bots):
    for table in by_bots.turns:
        for seat in range(len(table.seats)):
            uow = resume(table)
            resign(uow, seat)
            assert uow.table.seats[seat].retired
            assert uow.table.result or uow.table.waiting_for


def test_the_game_ends_with_the_seat_that_resigned_last(by_bots):
    for number, table in enumerate(spread(by_bots.turns, 4)):
        uow, seats = resume(table), len(table.seats)
        seat = (table.waiting_for[0] + number) % seats
        resign(uow, seat)
        play_out(uow, bot_move)
        assert uow.table.result.places[seat] == seats
        assert seat not in uow.table.result.winners


def test_the_view_is_plain_json_at_every_version(by_bots):
    for table in by_bots.every_version():
        assert is_json(table.rules.view(table.play))


def test_a_position_from_mid_play_starts_a_game_that_goes_on_alike(played):
    table = played.turns[len(played.turns) // 2]
    game, options, seats = table.terms.game, table.terms.options, table.terms.seats
    position = plain(table.rules.view(table.play))

    again = sit_down(game, options, seats, position=position).table

    assert again.waiting_for == table.waiting_for
    assert legal_moves(again) == legal_moves(table)


def test_an_empty_position_is_refused(mode):
    game, name = mode
    assert refusal(agree_terms, game, {"mode": name}, None, position={}).code == "invalid_request"


def test_every_history_line_can_be_spoken(played):
    resigning = resume(played.turns[-1])
    resign(resigning, 0)
    board = board_view(played.end)
    for entries in (played.entries, resigning.entries):
        lines = history.extend([], played.end.rules, entries)
        assert lines
        for line in lines:
            assert_spoken_in_every_language(history.message_of(line, board), len(board.seats))
            if line.is_move and not line.consequence and line.seat is not None:
                plans = {history.in_prospect([line], board, language) for language in LANGUAGES}
                assert len(plans) == len(LANGUAGES)


@pytest.mark.parametrize("game", GAMES)
def test_every_ending_can_be_spoken(game):
    assert GAMES[game].endings
    for ending in GAMES[game].endings.values():
        assert_spoken_in_every_language(ending)


def test_the_picture_is_well_formed_at_every_stage(by_bots):
    tables = by_bots.every_version()
    resigning = resume(by_bots.turns[-1])
    resign(resigning, 0)
    stages = [*tables[:12], *spread(tables, 12), *tables[-6:], resigning.table]
    for table in stages:
        board = plain(board_view(table))
        for language in LANGUAGES:
            picture = draw(board["game"], board["terrain"], board["position"], language)
            assert ElementTree.fromstring(picture).tag == "{http://www.w3.org/2000/svg}svg"
