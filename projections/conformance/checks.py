"""Each check is given one mode of one game, and fails by raising."""

from collections.abc import Callable
from functools import cached_property
from inspect import signature
from itertools import accumulate, product
from random import Random
from typing import NamedTuple
from xml.etree import ElementTree

import msgspec

from domain.catalogue import GAMES
from domain.events import plain, read_event
from domain.kit.game import LEVELS
from domain.log import Entry
from domain.messages import Refusal
from domain.play.judging import choices
from domain.play.position import position_of, prompt, shown_in
from domain.play.schemas import board_options
from domain.play.sight import SPECTATOR, WHOLE, Sight
from domain.table.seating import agree_terms
from domain.table.state import Table, evolve, replay
from projections import history
from projections.conformance.functions import try_functions
from projections.conformance.playing import (
    Chooser,
    bot_move,
    legal_moves,
    play_out,
    random_move,
    resign,
    resume,
    send,
    sit_down,
    spread,
)
from projections.conformance.secrets import require_alike, require_kept, twins_at
from projections.conformance.words import names, require_sound_translations, require_speakable
from projections.language import LANGUAGES
from projections.overview import GameOverview, overview_of
from projections.pictures import draw_board
from projections.record import open_record, record_of


class Played(NamedTuple):
    entries: list[Entry]
    turns: list[Table]  # These are the tables before each move.
    end: Table

    def every_version(self) -> list[Table]:
        first, *rest = self.entries
        return list(accumulate(rest, evolve, initial=replay(None, [first])))


class Subject:
    """A subject is a mode, played at random with its fewest seats and by bots with its most."""

    def __init__(self, game: str, mode: str) -> None:
        self.rules, self.mode = GAMES[game], mode

    @cached_property
    def by_bots(self) -> Played:
        return self._play(max(self.rules.modes[self.mode].seats), bot_move)

    @cached_property
    def both(self) -> list[Played]:
        return [self._play(min(self.rules.modes[self.mode].seats), random_move), self.by_bots]

    def speaks(self, words: object, seats: int = 0) -> None:
        require_speakable(self.rules, words, seats)

    def _play(self, seats: int, choose: Chooser) -> Played:
        uow = sit_down(self.rules.name, {"mode": self.mode}, seats)
        *turns, end = play_out(uow, choose)
        return Played(uow.entries, turns, end)


CHECKS: list[Callable[[Subject], None]] = []


def check(function: Callable[[Subject], None]) -> Callable[[Subject], None]:
    CHECKS.append(function)
    return function


@check
def its_functions_keep_their_promises(game: Subject) -> None:
    try_functions(game.rules, game.mode)


@check
def its_translations_have_no_strange_blank(game: Subject) -> None:
    require_sound_translations(game.rules)


@check
def play_ends_with_a_result_that_places_every_seat(game: Subject) -> None:
    for _, _, end in game.both:
        assert end.result
        places = end.result.places
        assert (end.status, end.waiting_for) == ("finished", [])
        assert len(places) == len(end.seats)
        assert all(place == 1 + sum(other < place for other in places) for place in places)
        assert all(places[seat] == 1 for seat in end.result.winners)


@check
def replay_equals_the_live_state(game: Subject) -> None:
    for played in game.both:
        for table in spread([*played.turns, played.end], 5):
            assert replay(None, played.entries[: table.version]) == table


@check
def every_event_survives_storage(game: Subject) -> None:
    for event in (entry.event for played in game.both for entry in played.entries):
        stored = msgspec.json.encode(event)
        assert read_event(event.stored_name, event.stored_version, stored) == event, event


@check
def its_record_is_judged_again_alike(game: Subject) -> None:
    _, verified = open_record(msgspec.json.encode(record_of(game.by_bots.entries, {}, WHOLE)))
    assert verified


@check
def a_refusal_has_a_reason_and_changes_nothing(game: Subject) -> None:
    moments, refused = spread(game.by_bots.turns, 5), 0
    moves = [move for table in moments for move in spread(legal_moves(table), 3)]
    for table in moments:
        for move in moves:  # Most of them belong to another moment.
            uow = resume(table)
            try:
                send(uow, move)
            except Refusal as no:
                refused += 1
                assert uow.entries == []
                game.speaks(no.reason, len(table.seats))
        assert table == replay(None, game.by_bots.entries[: table.version]), "the state changed"
    assert refused or not game.rules.judges_moves  # A simple game's moves may always be legal.


@check
def nobody_moves_out_of_turn_or_after_the_end(game: Subject) -> None:
    for table in spread(game.by_bots.turns, 3):
        move = legal_moves(table)[0]
        for seat in set(range(len(table.seats))) - set(table.waiting_for):
            assert _code(send, resume(table), move, seat) == "not_your_turn"
        assert _code(send, resume(game.by_bots.end), move, 0) == "game_over"


@check
def every_choice_is_accepted(game: Subject) -> None:
    for table in (table for played in game.both for table in spread(played.turns, 4)):
        assert _is_json(choices(table.play, table.waiting_for[0]))
        assert legal_moves(table)
        assert all(send(resume(table), move) for move in legal_moves(table))


@check
def every_bot_moves_legally(game: Subject) -> None:
    turns = game.by_bots.turns
    for level in LEVELS:
        for table in turns if level == "easy" else [turns[0], turns[len(turns) * 3 // 4]]:
            assert send(resume(table), bot_move(table, Random(1), level))


@check
def any_seat_can_resign_at_any_point(game: Subject) -> None:
    for table in game.by_bots.turns:
        for seat in range(len(table.seats)):
            resign(uow := resume(table), seat)
            assert uow.table.seats[seat].retired
            assert uow.table.result or uow.table.waiting_for


@check
def the_game_ends_with_the_seat_that_resigned_last(game: Subject) -> None:
    for number, table in enumerate(spread(game.by_bots.turns, 4)):
        uow, seats = resume(table), len(table.seats)
        resign(uow, seat := (table.waiting_for[0] + number) % seats)
        result = play_out(uow, bot_move)[-1].result
        assert result
        assert result.places[seat] == seats
        assert seat not in result.winners


@check
def the_view_is_plain_json_at_every_version(game: Subject) -> None:
    for table in game.by_bots.every_version():
        for sight in _sights(table):
            position = position_of(table.play, sight)
            assert _is_json(position)
            if not game.rules.position:
                state = table.play.seen(sight)
                assert shown_in(game.rules, position) == state, "JSON changes the state"


@check
def it_plays_to_its_end_with_each_option_at_either_extreme(game: Subject) -> None:
    for name in game.rules.options.keys() - board_options(game.rules):
        for value in spread([*game.rules.options[name].values], 2):
            uow = sit_down(game.rules.name, {"mode": game.mode, name: value})
            assert play_out(uow, bot_move)[-1].result


@check
def a_position_from_mid_play_starts_a_game_that_goes_on_alike(game: Subject) -> None:
    for played in game.both if game.rules.position and game.rules.position.given else ():
        table = played.turns[len(played.turns) // 2]
        terms, position = table.terms, plain(position_of(table.play, WHOLE))
        again = sit_down(terms.game, terms.options, terms.seats, position=position).table
        assert again.waiting_for == table.waiting_for
        assert legal_moves(again) == legal_moves(table)


@check
def an_empty_position_is_refused(game: Subject) -> None:
    options = {"mode": game.mode}
    assert _code(agree_terms, game.rules.name, options, None, position={}) == "invalid_request"


@check
def every_history_line_can_be_spoken(game: Subject) -> None:
    for played in game.both:
        resign(resigning := resume(played.turns[-1]), 0)
        overview = overview_of(played.end)
        seen, seats = [*played.end.play.known, WHOLE], len(overview.seats)
        told_to = {sight: history.lines_of(None, played.entries, sight) for sight in seen}
        for lines in (
            *told_to.values(),
            left := history.lines_of(resigning.start, resigning.entries),
        ):
            assert lines
            for line in lines:
                game.speaks(told := history.message_of(line, overview), seats)
                assert told.text, f"the history has no words for {line}"
                game.speaks(history.plan_of(line, overview), seats)
                own = lines in (left, told_to[WHOLE])
                if own and line.is_move and not line.consequence and line.seat is not None:
                    assert history.plan_of(line, overview), f"a hint could not word {line}"


@check
def its_other_words_can_be_spoken(game: Subject) -> None:
    rules = game.rules
    options = [(each.title, *each.titles.values()) for each in rules.options.values()]
    game.speaks([rules.title, rules.blurb, rules.score_title, *rules.endings.values()])
    game.speaks([*rules.how_to_play, *rules.sides, *options])
    for table in spread(game.by_bots.turns, 12) if game.rules.prompt else ():
        for seat in table.waiting_for:
            position = position_of(table.play, Sight(seat))
            game.speaks(prompt(game.rules, position, seat), len(table.seats))


@check
def the_picture_is_well_formed_at_every_stage(game: Subject) -> None:
    tables = game.by_bots.every_version()
    fields = {
        "type",
        *(name for kind in game.rules.commands for name in signature(kind).parameters),
    }
    resign(resigning := resume(game.by_bots.turns[-1]), 0)
    for table in [*tables[:12], *spread(tables, 12), *tables[-6:], resigning.table]:
        for sight, language in product(_sights(table), LANGUAGES):
            stored = msgspec.convert(plain(overview_of(table, sight)), GameOverview, str_keys=True)
            drawn = draw_board(stored, names(len(table.seats)), language)
            root = ElementTree.fromstring(drawn)  # noqa: S314 - The host installed the game.
            assert root.tag == "{http://www.w3.org/2000/svg}svg", "it is no <svg> with an xmlns"
            assert root.get("viewBox"), "it has no viewBox"
            styled = (
                each for each in root.iter() if each.get("style") or each.tag.endswith("style")
            )
            assert not [*styled], "pages allow no style, so use attributes such as fill"
            for tap in (each.get("data-tap", "") for each in root.iter()):
                field, equals, _ = tap.partition("=")
                assert not equals or field in fields, f"data-tap={tap!r} names no command's field"


@check
def games_that_differ_only_in_a_secret_look_the_same_to_others(game: Subject) -> None:
    every_twin = []
    for played in game.both if game.rules.has_secrets else ():
        before_the_start = replay(None, played.entries[: len(played.end.seats)])
        for table in [before_the_start, *spread(played.turns, 12)]:
            require_alike(twins := twins_at(table))
            every_twin += twins
    for kind in game.rules.secret_events:
        require_kept(kind, every_twin)
        require_kept(kind, every_twin, when_drawn=True)


@check
def a_guess_agrees_with_what_its_seat_knows(game: Subject) -> None:
    rules = game.rules
    for table, seat in ((t, n) for t in spread(game.by_bots.turns, 12) for n in t.waiting_for):
        known = table.play.seen(Sight(seat))
        guessed = rules.guess(known, seat, Random(0)) if rules.guess else table.play.state
        alike = {*rules.legal_moves(guessed, seat)} == {*rules.legal_moves(known, seat)}
        assert alike, f"guess changed the legal moves of seat {seat}"
        assert seat in rules.waiting_for(guessed), "guess changed whose turn it is"


def _sights(table: Table) -> list[Sight]:
    """Return one sight for each way in which a table can look."""
    seats = range(len(table.seats)) if table.play.secret or not table.rules.position else ()
    return [WHOLE, *table.play.known.keys() & {SPECTATOR}, *map(Sight, seats)]


def _code(action: Callable[..., object], *arguments: object, **keywords: object) -> str | None:
    try:
        action(*arguments, **keywords)
    except Refusal as refusal:
        return refusal.code
    return None


def _is_json(value: object) -> bool:
    if type(value) is dict:
        return all(type(key) is str and _is_json(item) for key, item in value.items())
    if isinstance(value, list | tuple):
        return type(value) in (list, tuple) and all(map(_is_json, value))
    return value is None or type(value) in (str, int, float, bool)
