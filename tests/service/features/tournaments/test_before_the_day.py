"""Private events, times, reminders and lists."""

from datetime import UTC, datetime, timedelta

import pytest
from icalendar import Calendar

from service.features.tournaments.process_manager import ProcessManager
from service.settings import Settings
from tests.support.client import ok, refusal
from tests.support.tournaments import Event

PAIRED = {"type": "swiss", "rounds": 2, "table_size": 2}
TIMES = {"check_in_opens_at": "2030-01-01T22:00:00+09:00", "starts_at": "2030-01-01T14:00:00Z"}


@pytest.fixture
def settings(settings):
    return Settings(settings.redis_url, rate_limits=False, private_webhooks=True)


def types(event):
    return [line["type"] for line in event.read("/audit")["audit"]]


def test_round_1_begins_on_time_and_once(aiko, ben, clock, work, start):
    event = Event(aiko, PAIRED, entrants=[aiko, ben], play="online", starts_at=TIMES["starts_at"])
    clock.advance(minutes=119)
    work()
    assert event.read()["status"] == "open"

    clock.advance(minutes=1)
    work()
    start()[ProcessManager].run(event.created["id"])

    assert types(event).count("round_published") == 1
    [table] = event.read("/rounds/1")["tables"]
    assert aiko.read({"id": table["game"]})["status"] == "active"


def test_a_start_that_is_put_off_or_withdrawn_does_not_happen(aiko, clock, work):
    later, withdrawn = (Event(aiko, entrants=4, starts_at=TIMES["starts_at"]) for _ in range(2))
    ok(later.ask("PATCH", "", {"starts_at": "2030-01-02T14:00:00Z"}))
    clock.advance(hours=3)
    work()
    ok(withdrawn.ask("DELETE", "/rounds/1", {"reason": "Too early"}))
    work()
    assert (later.read()["round"], withdrawn.read()["round"]) == (0, 0)

    clock.advance(days=1)
    work()

    assert (later.read()["round"], withdrawn.read()["round"]) == (1, 0)


def test_with_too_few_it_waits_and_entrants_and_admins_are_told(aiko, ben, hook, clock, work):
    for player in (aiko, ben):
        ok(
            player.send(
                "PATCH", "/me/notices", {"webhook_url": hook.url, "time_zone": "Asia/Tokyo"}
            )
        )
    event = Event(aiko, PAIRED, entrants=[ben], **TIMES)
    late = event.enter(name="Late")["id"]
    checking_in = f"/entrants/{event.ids[0]}/check-in"
    assert refusal(event.ask("POST", checking_in, by=ben)) == (422, "check_in_closed")

    for _ in range(2):
        work()
        clock.advance(hours=1)
        work()
        ok(event.ask("POST", checking_in, by=ben))
    event.enter(name="Absent")
    work()

    soon, waiting = hook.notices()
    assert (soon["kind"], soon["player"], soon["game"]) == ("tournament_soon", ben.id, None)
    assert "It starts on Tue 1 Jan, 23:00 JST. Check-in is open." in soon["text"]
    assert (waiting["kind"], waiting["player"]) == ("tournament_waiting", aiko.id)
    assert waiting["tournament"] == event.created["id"]
    assert (event.read()["delayed"], types(event).count("start_delayed")) == (True, 1)

    event.do(late, "check-in")
    work()
    assert event.read()["round"] == 0  # More may be on their way.
    clock.advance(minutes=10)
    work()

    assert (event.read()["delayed"], event.read()["round"]) == (False, 1)


@pytest.mark.parametrize(
    "time", ["2030-01-01T14:00", "soon", 5, "2029-01-01T00:00:00Z", "0001-01-01T00:00:00+09:00"]
)
def test_a_time_has_a_zone_and_is_ahead(aiko, time):
    assert Event(aiko).ask("PATCH", "", {"starts_at": time}).json["field"] == "starts_at"


def test_the_calendar_file_keeps_text_as_text(aiko):
    text = "Bring a bike;\nEND:VEVENT\nand, lunch"
    event = Event(aiko, name="杯, 2030", description=text, **TIMES)

    [entry] = Calendar.from_ical(event.ask("GET", "/calendar.ics").data).walk("VEVENT")

    assert (entry["summary"], entry.start) == ("杯, 2030", datetime(2030, 1, 1, 14, tzinfo=UTC))
    assert entry["description"].startswith(text)
    assert {each["trigger"].dt for each in entry.walk("VALARM")} == {timedelta(hours=-1)}
    assert refusal(Event(aiko).ask("GET", "/calendar.ics")) == (422, "no_start_time")


def test_a_private_event_and_its_games_are_for_those_invited(aiko, ben, sign_up, visitor, work):
    event, chie = Event(aiko, PAIRED, play="online", visibility="private"), sign_up("Chie")
    invite = {"invite": event.created["invite"]}
    for player in (ben, chie):
        ok(event.ask("POST", "/entrants", invite, by=player))
    [table] = event.draw(1)["tables"]
    game = {"id": table["game"]}
    ben.resign(game)
    work()

    assert ok(visitor.get("/tournaments"))["tournaments"] == []
    assert len(ok(ben.get("/me/tournaments"))["tournaments"]) == 1
    assert "invite" not in ok(visitor.get(event.path, query_string=invite))
    assert visitor.get(f"/games/{game['id']}").status_code == 404
    assert aiko.read(game, invite=table["invite"])["status"] == "finished"
    assert ok(visitor.get(f"/archive?tournament={event.created['id']}"))["games"] == []
    for page in ("", "/print", "/audit", "/display", "/claim"):
        assert visitor.page(event.path + page).status_code == 404
        assert visitor.page(f"{event.path}{page}?invite={invite['invite']}").status_code == 200


def test_lists_filter_and_page(aiko, clock, work):
    made = []
    for n in range(7):
        clock.advance(seconds=1)
        made.append(
            Event(aiko, PAIRED | {"table_size": 3}, entrants=3, game=["spokes", "kanno"][n % 2])
        )
    made[2].draw(1)
    work("views")

    def listed(path, **query):
        page = ok(aiko.get(path, query_string=query | {"limit": 2}))
        found = [[each.created["id"] for each in made].index(t["id"]) for t in page["tournaments"]]
        return found + (listed(path, **query | {"cursor": page["next"]}) if page["next"] else [])

    for path in ("/tournaments", "/me/tournaments"):
        assert listed(path) == [6, 5, 4, 3, 2, 1, 0]
        assert listed(path, game="kanno") == [5, 3, 1]
        assert listed(path, game="spokes", status="open") == [6, 4, 0]
        assert listed(path, status="active") == [2]


def test_the_archive_has_one_tournaments_games(aiko, ben, clock, work):
    event = Event(aiko, PAIRED, entrants=[aiko, ben], play="online")
    ben.resign(aiko.open_game(ben))
    games = []
    for number in (1, 2):
        games.insert(0, event.draw(number)["tables"][0]["game"])
        ben.resign({"id": games[0]})
        work()
        clock.advance(minutes=1)

    first = ok(ben.get("/archive", query_string={"tournament": event.created["id"], "limit": 1}))
    rest = ok(ben.get(f"/archive?tournament={event.created['id']}&cursor={first['next']}"))

    assert ([each["id"] for each in first["games"] + rest["games"]], rest["next"]) == (games, None)
    assert ok(ben.get(f"/archive?tournament={event.created['id']}&game=kanno"))["games"] == []
