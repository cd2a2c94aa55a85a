"""Whatever was once stored can be read for ever."""

import inspect
import json
from pathlib import Path

import pytest

import domain.board.events
import domain.catalogue
import domain.moderation
import domain.pauses
import domain.season.events
import domain.tournament.events  # noqa: F401 - these add events that are in the sample
from domain import events
from domain.events import Event, plain, read_event
from projections import audit_wording, season
from tests.support.client import as_far_as

# Lines are added to this file, for a new event or a new version, and never changed.
FROZEN = Path(__file__).with_name("frozen_events.jsonl").read_text("utf-8").splitlines()
SAMPLES = [json.loads(line) for line in FROZEN]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda each: f"{each['name']}-{each['version']}")
def test_a_stored_event_keeps_its_name_version_and_fields(sample):
    event = read_event(sample["name"], sample["version"], json.dumps(sample["data"]).encode())

    if event.stored_version == sample["version"]:
        assert as_far_as(sample["data"], plain(event)) == sample["data"]
    else:
        frozen = [(each["name"], each["version"]) for each in SAMPLES]
        assert (event.stored_name, event.stored_version) in frozen


def declared_in(package):
    return {
        name: kind for name, kind in events.EVENTS.items() if kind.__module__.startswith(package)
    }


def test_every_event_has_a_sample_of_its_present_version():
    declared = {(name, kind.stored_version) for name, kind in declared_in("domain.").items()}
    assert declared - {(each["name"], each["version"]) for each in SAMPLES} == set()


@pytest.mark.parametrize(
    ("package", "wording"), [("domain.tournament", audit_wording), ("domain.season", season)]
)
def test_every_event_of_an_audit_trail_is_named_in_its_wording(package, wording):
    source = inspect.getsource(wording)
    shown = declared_in(package).keys() - {"season_deleted"}  # Its trail goes with the season.
    assert [name for name in shown if f'"{name}"' not in source] == []


@pytest.fixture
def bell_rung(monkeypatch):
    monkeypatch.setattr(events, "EVENTS", {})

    class BellRung(Event, game="track", name="bell_rung", version=3):
        laps: tuple[int, ...]

        @classmethod
        def upcast(cls, version, data):
            match version:
                case 1:
                    return {"lap": data["laps_done"] + 1}
                case 2:
                    return {"laps": [data["lap"]]}
            return super().upcast(version, data)

    return BellRung


@pytest.mark.parametrize(
    ("version", "stored"), [(1, b'{"laps_done": 2}'), (2, b'{"lap": 3}'), (3, b'{"laps": [3]}')]
)
def test_an_event_of_any_age_is_read_in_todays_shape(bell_rung, version, stored):
    assert read_event("track.bell_rung", version, stored) == bell_rung((3,))


@pytest.mark.parametrize(("version", "reason"), [(0, "no version 0"), (4, "newer Velodrome")])
def test_an_unknown_version_is_not_guessed_at(bell_rung, version, reason):
    with pytest.raises(ValueError, match=reason):
        read_event(bell_rung.stored_name, version, b'{"laps": [3]}')


def test_two_events_cannot_share_a_stored_name(bell_rung):
    with pytest.raises(TypeError, match="bell_rung"):

        class Twin(Event, game="track", name="bell_rung"):
            pass


def test_two_games_can_give_an_event_the_same_name(bell_rung):
    class Other(Event, game="church", name="bell_rung"):
        pass

    assert (bell_rung.stored_name, Other.stored_name) == ("track.bell_rung", "church.bell_rung")


def test_a_packages_event_must_name_its_game():
    with pytest.raises(TypeError, match="game="):

        class Nobodys(Event, name="nobodys"):
            pass
