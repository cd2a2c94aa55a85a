"""What tournaments and games say in Discord and Slack."""

import re

import pytest

from service.outbound.delivery import RETRY_SECONDS
from service.settings import Settings
from tests.support.client import ok, play, refusal, to_move
from tests.support.tournaments import SWISS, Event, other_game

NASTY = "@everyone <@123> <!channel> *x* [a](https://b.example)"


@pytest.fixture
def settings(redis, redis_url):
    return Settings(redis_url, rate_limits=False, private_webhooks=True)


def said(hook):
    """Each message as it would be read."""
    return [
        re.sub(r"\\(.)", r"\1", each["content"])
        if "content" in each
        else "\n".join(block["text"]["text"] for block in each["blocks"])
        for each in hook.notices()
    ]


def announce(event, hook, format, **more):
    return ok(event.ask("PUT", "/webhook", {"url": hook.url, "format": format} | more))


@pytest.mark.parametrize("format", ["discord", "slack"])
def test_the_channel_hears_the_seats_the_results_and_the_podium(aiko, hook, work, format):
    night = other_game(aiko, SWISS | {"rounds": 1})
    assert announce(night, hook, format)["format"] == format
    round_ = night.draw(1)
    ok(night.score(round_, 1, [10, 10, 7, 3]))

    work()

    name = {each["id"]: each["name"] for each in night.read("/entrants")["entrants"]}
    a, b, c, d = map(name.get, round_["tables"][0]["entrants"])
    seats, result, end = said(hook)
    assert f"Table 1: {a}, {b}, {c}, {d}" in seats
    assert f"http://localhost{night.path}" in seats
    assert f"1. {a} (10), 1. {b} (10), 3. {c} (7), 4. {d} (3)" in result
    assert end.partition("podium")[2].count("1. Guest") == 2
    assert f"3. {c}" in end
    assert d not in end


def test_each_online_table_has_its_link_in_the_chosen_language(aiko, ben, hook, work):
    cup = Event(aiko, SWISS, entrants=[aiko, ben], play="online")
    announce(cup, hook, "discord", language="ja")
    game = cup.draw(1)["tables"][0]["game"]

    work()

    assert re.search(rf"1卓：.*\nhttp://localhost/games/{game}$", said(hook)[0])


def test_an_event_that_ends_before_its_final_has_no_podium(aiko, hook, work):
    night = other_game(aiko, {"type": "knockout", "table_size": 2})
    night.play(1)
    announce(night, hook, "slack")
    ok(night.ask("POST", "/finish"))

    work()

    assert "without a winner" in said(hook)[0]


@pytest.mark.parametrize("format", ["discord", "slack"])
def test_a_long_round_is_split_resumed_and_mentions_nobody(aiko, hook, work, clock, format):
    night = other_game(aiko, SWISS | {"table_size": 12}, entrants=0, name=NASTY)
    names = [f"{NASTY} {'&😀' * 8} n{n:03}" for n in range(150)]
    ok(night.ask("POST", "/entrants/import", data="\n".join(["name", *names])))
    announce(night, hook, format)
    hook.before_answering = lambda _: setattr(
        hook, "status", 500 if len(hook.requests) == 2 else 204
    )
    night.draw(1)

    work()
    clock.advance(seconds=RETRY_SECONDS[0])
    work()

    assert hook.requests.pop(1)[1] == hook.requests[1][1]
    assert sorted(re.findall(r"n(\d{3})\b", " ".join(said(hook)))) == [n[-3:] for n in names]
    for message in hook.notices():
        if format == "discord":
            assert len(message["content"].encode("utf-16-le")) <= 2 * 2000
            assert message["allowed_mentions"] == {"parse": []}
            assert not re.search(r"(?<!\\)[@<*\[]", message["content"])
        else:
            texts = [block["text"] for block in message["blocks"]]
            assert len(texts) <= 50
            assert max(len(each["text"]) for each in texts) <= 3000
            marked_up = [each["text"] for each in texts if each["type"] != "plain_text"]
            assert not re.search("everyone|channel", "".join([message["text"], *marked_up]))


def test_a_rename_between_two_parts_loses_no_table(aiko, hook, work, clock):
    night = other_game(aiko, entrants=0)
    names = [f"{'x' * 70} {n}" for n in range(60)]
    ok(night.ask("POST", "/entrants/import", data="\n".join(["name", *names])))
    announce(night, hook, "discord")
    hook.before_answering = lambda _: setattr(
        hook, "status", 500 if len(hook.requests) == 2 else 204
    )
    tables = night.draw(1)["tables"]
    work()
    hook.requests[1] = hook.requests[0]  # It never arrived.
    for n, entrant in enumerate(tables[0]["entrants"] + tables[1]["entrants"]):
        ok(night.ask("PATCH", f"/entrants/{entrant}", {"name": str(n)}))

    clock.advance(seconds=RETRY_SECONDS[0])
    work()

    assert {*map(int, re.findall(r"Table (\d+)", " ".join(said(hook))))} == {*range(1, 16)}


def test_the_finals_are_named(aiko, hook, work):
    night = other_game(aiko, {"type": "knockout", "table_size": 2, "third_place": True})
    night.play(1)
    announce(night, hook, "slack")
    night.draw(2)

    work()

    assert re.findall(r"Table \d \((.*)\)", said(hook)[0]) == ["Final", "for place 3"]


def test_a_deleted_event_says_no_more_and_forgets_its_webhook(aiko, hook, work, redis):
    night = other_game(aiko)
    announce(night, hook, "discord")
    night.draw(1)

    ok(night.ask("DELETE"))
    work()

    assert hook.requests == []
    assert not [*redis.scan_iter("*webhook:*")]


def to_channel(who, game, hook, format="discord"):
    return who.put(f"/games/{game['id']}/webhook", {"url": hook.url, "format": format})


def test_a_game_tells_each_turn_once_and_then_its_end(aiko, ben, hook, work):
    game, waited = aiko.open_game(ben, visibility="private"), []
    ok(to_channel(aiko, game, hook))
    for _ in range(5):
        work()
        waited.append(to_move(game, aiko, ben).name)
        game = play(game, aiko, ben)
    work()
    ok(
        ben.says(game, "request_takeback")
        if aiko.read(game)["your_turn"]
        else aiko.says(game, "request_takeback")
    )
    work()
    aiko.resign(game)
    work()

    *turns, end = said(hook)
    link = f"\nhttp://localhost/games/{game['id']}"
    waited.append(to_move(game, aiko, ben).name)
    assert turns == [f"Spokes: waiting for {name}.{link}" for name in waited]
    assert end == f"Spokes: the game is over. 1. Ben, 2. Aiko.{link}"
    assert aiko.read(game, "/webhook")["url"] is None
    assert refusal(to_channel(aiko, game, hook)) == (422, "game_over")


def test_a_move_at_the_same_time_is_no_news_and_no_secret_is_told(aiko, ben, hook, work):
    game = aiko.open_game(ben, game="goofspiel")
    ok(to_channel(aiko, game, hook, "json"))
    work()
    aiko.move(game)
    work()
    assert [each["waiting_for"] for each in hook.notices()] == [[0, 1]]

    ben.move(game)
    work()

    assert hook.kinds() == ["turn", "turn"]
    assert {*hook.notices()[1]} == {
        *("id", "kind", "at", "version", "game", "seats", "waiting_for", "places")
    }


def test_the_end_of_a_game_against_a_bot_is_told(aiko, hook, work):
    game = aiko.open_game(seats=2, bots=["easy"])
    ok(to_channel(aiko, game, hook, "json"))
    work()
    aiko.resign(game)
    work()
    assert hook.kinds() == ["turn", "game_over"]


def test_a_games_webhook_is_in_its_creators_download_and_goes_with_them(
    aiko, ben, hook, work, redis
):
    game = aiko.open_game(ben)
    ok(to_channel(aiko, game, hook))
    assert ok(aiko.get("/me/export"))["personal"]["game_webhooks"] == {game["id"]: hook.url}
    assert hook.url not in ben.page(f"/games/{game['id']}").text

    ok(aiko.delete("/me"))
    work()

    assert not [*redis.scan_iter("*game-webhooks*")]


def test_each_message_reaches_the_entrants_who_want_it(aiko, ben, sign_up, hook, work):
    chie, dai, emi = map(sign_up, ["Chie", "Dai", "Emi"])
    night = Event(aiko, entrants=[ben, chie, dai, emi])
    for who in (ben, chie, dai, emi):
        ok(who.patch("/me/notices", {"webhook_url": hook.url}))
    ok(chie.put(f"/me/blocks/{aiko.id}"))
    ok(dai.patch("/me/notices", {"kinds": {"tournament_message": False}}))
    night.do(night.ids[3], "drop")

    for text in ("Doors at six", "Bring a pen"):
        ok(night.ask("POST", "/messages", {"text": text}))
    work()

    told = {(each["player"], each["tournament"], each["text"]) for each in hook.notices()}
    heading = "Aiko wrote to the entrants of “Club cup”:\n"
    assert len(hook.requests) == 2
    assert told == {
        (ben.id, night.created["id"], heading + t) for t in ("Doors at six", "Bring a pen")
    }
