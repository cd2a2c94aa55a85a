"""What the server does for any `Game`, in corners that the examples don't reach."""

from dataclasses import dataclass, replace

import msgspec
import pytest

from domain.catalogue import GAMES
from domain.kit import Command, Event, Game, Refusal, drawn
from domain.play.sight import SPECTATOR, WHOLE
from domain.table.audience import sight_of
from domain.table.state import replay
from projections.conformance.playing import resign, send, sit_down
from projections.language import localize
from projections.log import event_views
from projections.record import open_record, record_of


@dataclass(frozen=True)
class Tally:
    seats: int
    target: int = 0
    said: tuple[int, ...] = ()


class Say(Command, type="say"):
    pass


class TargetRolled(Event, game="chorus", name="target_rolled"):
    target: int


class Said(Event, game="chorus", name="said"):
    seat: int


def evolve(tally, event):
    if isinstance(event, TargetRolled):
        return replace(tally, target=event.target)
    return replace(tally, said=(*tally.said, event.seat))


CHORUS = Game(
    name="chorus",
    seats=[3],
    commands=[Say],
    begin=Tally,
    set_up=lambda tally, setting, chance: [TargetRolled(*chance.roll(1))],
    movers=lambda tally: [seat for seat in range(tally.seats) if seat not in tally.said],
    moves_of=lambda tally, seat: [Say()],
    decide_for=lambda tally, seat, move, chance: [Said(seat)],
    evolve=evolve,
    result=lambda tally: drawn(3, "all_said") if len(tally.said) == 3 else None,
    picture=lambda *_: "",
)
SAY = {"type": "say"}


@pytest.fixture
def chorus(monkeypatch):
    """Three seats each speak once, at the same time and in the open, and then it is a draw."""
    monkeypatch.setitem(GAMES, "chorus", CHORUS)
    return sit_down("chorus", {})


def test_an_open_games_set_up_is_public_and_its_record_is_verified(chorus):
    for seat in (2, 0, 1):
        send(chorus, SAY, seat)
    shown = event_views(chorus.entries, sight_of(replay(None, chorus.entries[:8]), None))
    assert "draws_noted" in [each.type for each in shown]
    assert open_record(msgspec.json.encode(record_of(chorus.entries, {}, WHOLE)))[1]


def test_a_takeback_calls_every_seat_anew(chorus):
    send(chorus, SAY, 1)
    seen = chorus.table.version
    send(chorus, SAY, 2)
    assert chorus.table.is_fresh(seen, 0)
    for seat, kind in [(1, "request_takeback"), (2, "agree_takeback"), (0, "agree_takeback")]:
        send(chorus, {"type": kind}, seat)
    assert chorus.table.waiting_for == [0, 1, 2]
    assert not chorus.table.is_fresh(seen, 0)


def test_a_draw_stays_one_among_those_who_stayed(chorus):
    resign(chorus, 0)
    for seat in range(3):
        send(chorus, SAY, seat)
    result = chorus.table.result
    assert (result.places, result.winners) == ((3, 1, 1), ())
    assert localize(CHORUS.endings[result.reason], "en") == "The game is over."


def test_a_refusal_that_could_rest_on_a_secret_never_reaches_the_player(monkeypatch):
    def picky(*_):
        raise Refusal("illegal_move", "Your rival bid that.")

    monkeypatch.setitem(GAMES, "goofspiel", replace(GAMES["goofspiel"], decide_for=picky))
    with pytest.raises(TypeError, match="may refuse no listed move"):
        send(sit_down("goofspiel", {}), {"type": "bid", "card": 1})


def test_an_evolve_that_changes_its_state_still_shares_no_secret(monkeypatch):
    rules = GAMES["liars_dice"]

    def in_place(cups, rolled):
        cups.dice[rolled.seat] = rolled.dice
        return cups

    monkeypatch.setitem(GAMES, "liars_dice", replace(rules, evolve=in_place))
    play = sit_down("liars_dice", {}).table.play
    assert (len(play.state.dice), play.seen(SPECTATOR).dice) == (2, {})
