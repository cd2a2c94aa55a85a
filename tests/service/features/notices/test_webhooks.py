import hmac
import json
import time
from email.header import decode_header, make_header
from email.utils import formatdate
from threading import Barrier

import pytest

from domain.table.commands import Hide
from service.eventstore import queues
from service.features.games.commands import GameCommands
from service.features.notices import formats
from service.features.notices.commands import NoticeCommands
from service.features.notices.store import NoticeStore
from service.features.notices.wording import Notice
from service.outbound import destinations, webhooks
from service.outbound.attempt import Failure
from tests.support.client import ok, play, refusal, to_move
from tests.support.tournaments import Event

DAYS = 86400
FOUR_DAYS = {"initial": 4 * DAYS, "increment": 4 * DAYS, "cap": 4 * DAYS}


@pytest.fixture
def tell(work):
    return lambda: work(queues.NOTICES, queues.DELIVERIES)


@pytest.fixture
def waited(aiko, ben, hook, save):
    """Start a game, in which the player who is waited for has the webhook."""

    def begin(terms=None, **wishes):
        game = aiko.open_game(ben, **terms or {})
        player = to_move(game, aiko, ben)
        save(player, webhook_url=hook.url, **{"kinds": {"game_started": False}} | wishes)
        return game, player

    return begin


def latest(player):
    [delivery] = ok(player.get("/me/notices"))["deliveries"]
    return delivery


def test_a_game_is_announced_once_however_often_its_jobs_run(waited, hook, tell, velodrome, clock):
    game, player = waited(kinds={})
    for step in (tell, tell, lambda: player.resign(game), tell, tell):
        velodrome.outbox.add(queues.NOTICES, [f"game:{game['id']}"], clock())
        step()
    assert sorted(hook.kinds()) == ["game_over", "game_started", "your_turn"]
    assert {each["url"] for each in hook.notices()} == {f"http://localhost/games/{game['id']}"}


def test_a_rivals_move_at_the_same_time_is_no_new_turn(aiko, ben, sign_up, save, hook, tell):
    chie = sign_up("Chie")
    game = aiko.open_game(ben, chie, game="goofspiel")
    save(chie, webhook_url=hook.url, kinds={"game_started": False})
    told = []
    for player in (aiko, ben, chie, aiko):
        tell()
        player.move(game)
        tell()
        told.append(len(hook.kinds()))
    assert told == [1, 1, 2, 2]


def test_each_turn_has_its_own_notice(waited, aiko, ben, hook, tell):
    game, player = waited()
    turns = 0
    for _ in range(8):
        tell()
        turns += to_move(game, aiko, ben) == player
        game = to_move(game, aiko, ben).move(game)
    assert hook.kinds() == ["your_turn"] * turns
    assert len({each["id"] for each in hook.notices()}) == turns > 1


def test_nothing_is_stored_for_a_table_without_channels(aiko, ben, tell, redis):
    aiko.open_game(ben)
    tell()
    assert redis.keys("*data:outbox*") + redis.keys("*due:notices") == []


def test_a_player_who_has_moved_gets_no_retry(waited, hook, tell, work, clock):
    game, player = waited()
    hook.status = 500
    tell()
    player.move(game)
    clock.advance(minutes=5)
    work(queues.DELIVERIES)
    assert hook.kinds() == ["your_turn"]


def test_a_failure_is_retried_ever_later_then_given_up(waited, hook, tell, clock, redis):
    _, player = waited()
    hook.status = 503
    tell()
    for tries, seconds in enumerate((30, 120, 600, 3600, 14400), start=1):
        clock.advance(seconds=seconds - 1)
        tell()
        assert (len(hook.requests), latest(player)["state"]) == (tries, "retrying")
        clock.advance(seconds=1)
        tell()
    assert (len(hook.requests), latest(player)["state"]) == (6, "failed")
    assert "503" in latest(player)["detail"]
    assert redis.keys("*due:deliveries") == []


@pytest.mark.parametrize(
    ("status", "tries"),
    [(301, 1), (400, 1), (403, 1), (404, 1), (410, 1), (307, 2), (408, 2), (429, 2), (550, 2)],
)
def test_only_a_status_that_may_pass_is_retried(status, tries, waited, hook, tell, clock):
    _, player = waited()
    hook.status = status
    tell()
    assert latest(player)["state"] == ("failed" if tries == 1 else "retrying")
    clock.advance(hours=5)
    tell()
    assert len(hook.requests) == tries


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("900", 900),
        ("899.5", 900),
        ("a date", 900),
        pytest.param("9" * 5000, 4 * 3600, id="for ever"),
        ("Fri, 31 Dec 9999 23:59:59 GMT", 4 * 3600),
        ("Sun Nov  6 08:49:37 1994", 30),
        ("1", 30),
        ("-900", 30),
        ("nan", 30),
    ],
)
def test_retry_after_lengthens_the_wait_up_to_a_cap(header, seconds, waited, hook, tell, clock):
    waited()
    date = formatdate(clock() // 1000 + 900, usegmt=True)
    hook.status, hook.headers = 429, {"Retry-After": header.replace("a date", date)}
    tell()
    clock.advance(seconds=seconds - 1)
    tell()
    assert len(hook.requests) == 1
    clock.advance(seconds=1)
    tell()
    assert len(hook.requests) == 2


def test_retry_after_holds_back_later_notices_too(waited, hook, tell, clock):
    _, player = waited()
    hook.status, hook.headers = 429, {"Retry-After": "900"}
    tell()
    hook.status = 204
    clock.advance(seconds=899)
    ok(player.post("/me/notices/test"))
    tell()
    assert hook.kinds() == ["your_turn"]
    clock.advance(seconds=1)
    tell()
    assert sorted(hook.kinds()[1:]) == ["test", "your_turn"]


def test_retry_after_holds_back_nothing_for_a_new_address(waited, hook, tell, save):
    _, player = waited()
    hook.status, hook.headers = 429, {"Retry-After": "900"}
    tell()
    save(player, webhook_url=f"{hook.url}/new")
    ok(player.post("/me/notices/test"))
    tell()
    assert hook.kinds() == ["your_turn", "test"]


def test_https_to_a_receiver_without_it_is_named(hook):
    hook.finish_request = lambda line, _: (line.recv(4096), line.sendall(b"HTTP/1.1 400 No\r\n"))
    with pytest.raises(Failure, match="no_encryption"):
        webhooks.post(hook.url.replace("http", "https"), b"{}", {}, private=True)


def test_a_long_ntfy_title_is_one_line_of_short_words(hook):
    subject = "観応の擾乱で、あなたの持ち時間が少なくなっています。" * 2
    [request] = formats.requests_for(Notice("id", subject, "Hi", "http://a"), "ntfy")
    webhooks.post(hook.url, *request, private=True)
    title = hook.requests[0][0]["Title"]
    assert "\n" not in title
    assert max(map(len, title.split(" "))) <= 75
    assert str(make_header(decode_header(title))) == subject


def test_the_reminder_comes_once_at_a_quarter_in_the_players_words(waited, hook, tell, clock):
    clock.advance(days=87)  # London's clocks go forward two days later
    waited({"clock": FOUR_DAYS}, time_zone="Europe/London", language="ja")
    tell()
    clock.advance(hours=71)
    tell()
    assert hook.kinds() == ["your_turn"]
    for _ in range(3):
        clock.advance(hours=1)
        tell()
    assert hook.kinds() == ["your_turn", "time_low"]
    assert "4月2日(火) 13:00 BST" in hook.notices()[1]["text"]


def test_json_is_signed_over_the_time_and_the_body(aiko, hook, save, tell, clock):
    secret = save(aiko, webhook_url=hook.url)["webhook_secret"]
    ok(aiko.post("/me/notices/test"))
    tell()
    [(headers, body)] = hook.requests
    expected = hmac.new(secret.encode(), b"%d.%b" % (clock() // 1000, body), "sha256").hexdigest()
    assert headers["Velodrome-Timestamp"] == str(clock() // 1000)
    assert headers["Velodrome-Signature"] == f"sha256={expected}"


@pytest.mark.parametrize("name", formats.FORMATS)
def test_every_format_carries_the_link(name, waited, hook, tell):
    game, _ = waited(webhook_format=name)
    tell()
    [(headers, body)] = hook.requests
    assert f"/games/{game['id']}" in headers.get("Click", body.decode())


def test_names_become_neither_mentions_nor_markup():
    message = Notice("id", "Subject", "@everyone <!here> *a*", "https://games.example/")
    discord, slack = (
        json.loads(formats.requests_for(message, to)[0][0]) for to in ("discord", "slack")
    )
    assert discord["content"].startswith(r"\@everyone \<!here\> \*a\*")
    assert discord["allowed_mentions"] == {"parse": []}
    words = slack["blocks"][0]["text"]
    assert (words["type"], words["text"]) == ("plain_text", "@everyone &lt;!here&gt; *a*")


def test_a_redirect_is_a_failure_and_is_not_followed(waited, hook, tell):
    _, player = waited()
    hook.status = 307
    tell()
    assert (len(hook.requests), latest(player)["error"]) == (1, "refused")


def test_the_connection_goes_to_the_address_that_was_checked(hook, monkeypatch):
    def check(url, private):
        return destinations.check_url(url, private=private, resolve=lambda _: ["127.0.0.1"])

    monkeypatch.setattr(webhooks, "check_url", check)
    webhooks.post(f"http://hook.invalid:{hook.server_port}/", b"{}", {}, private=True)
    assert hook.requests[0][0]["Host"] == f"hook.invalid:{hook.server_port}"


def test_a_receiver_that_drips_its_answer_is_cut_off(hook, monkeypatch):
    def drip(request):
        for _ in range(500):
            request.wfile.write(b"H")
            time.sleep(0.02)

    hook.before_answering = drip
    monkeypatch.setattr(webhooks, "SECONDS", 0.2)
    with pytest.raises(Failure, match="timed_out"):
        webhooks.post(hook.url, b"{}", {}, private=True)


def test_players_are_served_at_once(aiko, ben, hook, save, tell):
    both = Barrier(2, timeout=4)
    hook.before_answering = lambda _: both.wait()
    for player in (aiko, ben):
        save(player, webhook_url=hook.url)
        ok(player.post("/me/notices/test"))
    tell()
    assert [latest(player)["state"] for player in (aiko, ben)] == ["sent", "sent"]


def test_a_letter_posted_during_a_delivery_is_not_lost(waited, hook, tell, velodrome):
    _, player = waited()
    hook.before_answering = lambda _: (
        len(hook.requests) < 3 and velodrome[NoticeCommands].test(player.id)
    )
    tell()
    assert hook.kinds() == ["your_turn", "test", "test"]


def test_a_letter_whose_worker_died_is_sent_later(waited, hook, work, tell, velodrome, clock):
    _, player = waited()
    work(queues.NOTICES)
    velodrome[NoticeStore].take(f"outbox:{player.id}:webhook", clock(), clock() + 60_000)
    tell()
    assert hook.kinds() == []
    clock.advance(minutes=1)
    tell()
    assert hook.kinds() == ["your_turn"]


def test_a_finished_game_is_forgotten(waited, tell, clock, redis):
    game, player = waited()
    tell()
    player.resign(game)
    tell()
    clock.advance(days=3)
    ok(player.post("/me/notices/test"))
    tell()
    assert redis.keys("*data:outbox*") == []


@pytest.mark.parametrize(
    "bad", [{"webhook_url": "hook"}, {"time_zone": "../x"}, {"mail": "a@b.example\n"}]
)
def test_a_bad_setting_is_refused_by_name(aiko, bad):
    answer = aiko.send("PATCH", "/me/notices", bad)
    assert (refusal(answer), [answer.json["field"]]) == ((400, "invalid_request"), list(bad))


def test_without_mail_the_forgot_page_names_the_hosts_command(app, visitor):
    assert "velodrome reset-password NAME" in app.test_client().get("/forgot").text
    assert refusal(visitor.post("/password-resets", {"name": "A"})) == (422, "mail_unavailable")


def test_notices_turned_on_while_a_turn_waits_tell_of_it_and_of_the_clock(
    aiko, ben, hook, save, tell, work, clock
):
    aiko.open_game(ben, game="spokes", clock=FOUR_DAYS)
    ben.open_game(game="spokes", options={"mode": "solo"})
    work()
    save(ben, webhook_url=hook.url, kinds={"game_started": False, "your_turn": False})
    tell()
    assert hook.kinds() == []
    save(ben, kinds={"your_turn": True})
    tell()
    assert hook.kinds() == ["your_turn"]
    clock.advance(days=3, seconds=1)
    tell()
    assert hook.kinds() == ["your_turn", "time_low"]


def test_a_new_address_is_told_of_the_turn_that_waits(waited, hook, save, tell):
    _, player = waited()
    tell()
    save(player, webhook_url=f"{hook.url}/new")
    tell()
    assert hook.kinds() == ["your_turn", "your_turn"]


def test_each_request_for_a_takeback_is_told_to_whoever_must_answer(aiko, ben, hook, save, tell):
    game = ben.move(aiko.open_game(ben, game="spokes"))
    for player in (aiko, ben):
        save(player, webhook_url=hook.url, kinds={"game_started": False, "your_turn": False})
    for _ in range(2):
        ok(ben.says(game, "request_takeback"))
        tell(), tell()
        ok(ben.says(game, "decline_takeback"))
    assert [(each["kind"], each["player"]) for each in hook.notices()] == [
        ("takeback", aiko.id)
    ] * 2


@pytest.mark.parametrize(
    ("rule", "words"), [("bot", "A bot plays for you"), ("forfeit", "You have forfeited")]
)
def test_a_player_is_told_that_their_time_ran_out(
    aiko, ben, sign_up, hook, save, work, clock, rule, words
):
    three = aiko, ben, sign_up("Chie")
    game = aiko.open_game(*three[1:], game="kanno", clock=FOUR_DAYS | {"on_timeout": rule})
    off = dict.fromkeys(("game_started", "your_turn", "time_low"), False)
    save(to_move(game, *three), webhook_url=hook.url, kinds=off)
    clock.advance(days=4, seconds=1)
    work()
    [notice] = hook.notices()
    assert notice["kind"] == "timed_out"
    assert words in notice["text"]


def test_a_rematch_is_told_to_those_for_whom_it_waits(aiko, ben, hook, save, tell):
    game = aiko.resign(aiko.open_game(ben, visibility="private"))
    for player in (aiko, ben):
        save(player, webhook_url=hook.url, kinds={"game_over": False})
    again = ok(aiko.post(f"/games/{game['id']}/rematch"))
    tell()
    [notice] = hook.notices()
    assert (notice["kind"], notice["player"], notice["game"]) == ("rematch", ben.id, again["id"])
    assert notice["text"] == "A rematch of Spokes awaits you. At the table: Aiko."


def test_the_players_are_told_of_a_game_that_an_admin_calls_off(aiko, ben, hook, save, tell):
    cup = Event(
        aiko, {"type": "swiss", "rounds": 1, "table_size": 2}, entrants=[aiko, ben], play="online"
    )
    cup.draw(1)
    ok(cup.ask("DELETE", "/rounds/1", {"reason": "Wrong track"}))
    save(ben, webhook_url=hook.url)
    tell()
    assert [each["text"].endswith("An admin called it off.") for each in hook.notices()] == [True]


@pytest.mark.parametrize("end", ["cancel", "leave", "erasure"])
def test_whoever_accepted_a_game_is_told_that_it_is_cancelled(
    aiko, ben, sign_up, hook, save, work, end
):
    chie = sign_up("Chie")
    game = aiko.open_game(ben, game="spokes", seats=3, challenge=[ben.id, chie.id])
    for player in (aiko, ben, chie):
        save(player, webhook_url=hook.url, kinds={"challenged": False})
    ok(aiko.delete("/me") if end == "erasure" else aiko.post(f"/games/{game['id']}/{end}"))
    work()
    [notice] = hook.notices()
    assert (notice["kind"], notice["player"]) == ("game_over", ben.id)
    assert notice["text"].startswith("Your game of Spokes was cancelled.")
    assert "admin" not in notice["text"]


def test_hiding_a_cancelled_game_does_not_make_it_news(
    aiko, ben, hook, save, tell, clock, velodrome
):
    game = aiko.open_game(ben, game="spokes", seats=3)
    ok(aiko.post(f"/games/{game['id']}/cancel"))
    clock.advance(days=3)
    save(ben, webhook_url=hook.url)
    velodrome[GameCommands].handle(game["id"], Hide(True))
    tell()
    assert hook.notices() == []


@pytest.mark.parametrize("moves", [2, 4])
def test_a_takeback_does_not_say_that_the_game_has_started(aiko, ben, hook, save, tell, moves):
    game = aiko.open_game(ben, game="spokes", shuffle_seats=False)
    game = play(game, aiko, ben, moves=moves)
    for player in (aiko, ben):
        save(player, webhook_url=hook.url)
    ok(aiko.says(game, "request_takeback"))
    ok(ben.says(game, "agree_takeback"))
    tell()
    assert [(each["kind"], each["player"]) for each in hook.notices()] == [("your_turn", aiko.id)]
