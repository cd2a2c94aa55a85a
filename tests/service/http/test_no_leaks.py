"""Two games that differ only in a secret look the same to everybody else, by every route and page.

Each world is played twice with one secret and once with another. Whatever differs between the first
two is noise, such as a CSRF token, and the third may differ from them in nothing else.
"""

import re
from itertools import islice
from random import Random

import pytest

from domain.chance import RandomChance
from domain.table.commands import SEAT_COMMANDS
from service.app import create_app
from service.features.accounts.commands import AccountCommands
from tests.support.client import ok
from tests.support.saved import saved
from tests.support.tournaments import Event
from tests.support.work import work_until_idle

FILES = {"static", "game_file", "swagger_file", "document"}
GAUGES = {"metrics", "show_status", "status_page"}  # They measure the machine.
CLOCK = {"initial": 600, "increment": 60, "cap": 600}
MOVES = {
    "goofspiel": [{"type": "bid", "card": card} for card in (1, 3, 9)],
    "liars_dice": [{"type": "call"}, {"type": "bid", "count": 2, "face": 6}],
}


def goofspiel(admin, aiko, ben, monkeypatch):
    """In a tournament, one player has sealed a bid. The other's would reveal it."""
    pairs, options = {"type": "swiss", "rounds": 1, "table_size": 2}, {"cards": 4}
    terms = {"game": "goofspiel", "play": "online", "clock": CLOCK, "options": options}
    cup = Event(admin, pairs, entrants=[aiko, ben], **terms)
    game = aiko.read({"id": cup.draw(1)["tables"][0]["game"]})

    def secretly(app, secret):
        bid = {"expected_version": game["version"], "command": {"type": "bid", "card": secret}}
        return ok(aiko.through(app).submit(game, bid))

    return secretly, cup.created["id"]


def liars_dice(admin, aiko, ben, monkeypatch):
    """Aiko's dice differ, and she has bid. A call would reveal them."""
    game = aiko.open_game(game="liars_dice", clock=CLOCK)

    def secretly(app, secret):
        dice, rolls = RandomChance(Random(0)), iter([(secret,) * 5])
        usual = dice.roll
        monkeypatch.setattr(dice, "roll", lambda count: next(rolls, None) or usual(count))
        monkeypatch.setattr("service.features.games.commands._DICE", dice)
        version = ok(ben.through(app).post(f"/games/{game['id']}/join"))["version"]
        bid = {"expected_version": version, "command": {"type": "bid", "count": 2, "face": 1}}
        return ok(aiko.through(app).submit(game, bid))

    return secretly, Event(admin).created["id"]


def requests(app, game, blanks):
    """Yield every read of anything, and every write to a game."""
    version, moves = game["version"], MOVES[game["game"]]
    asked = [
        f"?seat={seat}&holder={seat}&version={version}&versions={version}&plan" for seat in (0, 1)
    ]
    bodies = [{"expected_version": version, "commands": each} for each in (*zip(moves), moves)]
    bodies += [{}, {"commands": moves[:1]}, {"bots": {"0": "hard"}}]
    bodies += [{"expected_version": version, "command": {"type": kind}} for kind in SEAT_COMMANDS]
    bodies += [{"commands": [{"type": "resign"}]}]
    for rule in app.url_map.iter_rules():
        if rule.endpoint not in FILES | GAUGES:
            path = re.sub(r"<(?:\w+:)?(\w+)>", lambda blank: blanks.get(blank[1], "1"), rule.rule)
            of_a_game = "/games/<game>" in rule.rule
            if "GET" in rule.methods:
                queries = ["", f"?versions={version}", *asked] if of_a_game else [""]
                yield from (("GET", path + query, None) for query in queries)
            elif of_a_game and "/moderation/" not in path:
                [method] = rule.methods - {"OPTIONS"}
                yield from ((method, path, body) for body in bodies)


def ask(app, who, method, path, body):
    browser = app.test_client()
    headers = {"Authorization": f"Bearer {who.token}"} if who.token and "/api/" in path else {}
    if who.token and not headers:
        cookie = app.session_interface.get_signing_serializer(app).dumps({"token": who.token})
        browser.set_cookie(app.config["SESSION_COOKIE_NAME"], cookie)
    with browser.open(path, method=method, json=body, headers=headers) as answer:
        is_stream = answer.mimetype == "text/event-stream"
        data = b"".join(islice(answer.response, 2)) if is_stream else answer.data
        return answer.status_code, data


def differ(first, again, other):
    first, again, other = (re.split(rb'[\s"]+', b"%d %s" % each) for each in (first, again, other))
    assert len(first) == len(again)
    steady = [n for n, word in enumerate(first) if word == again[n]]
    return len(other) != len(first) or any(first[n] != other[n] for n in steady)


@pytest.mark.parametrize("world", [goofspiel, liars_dice])
def test_a_secret_reaches_only_its_seat(
    world, velodrome, start, redis, clock, work, visitor, aiko, ben, sign_up, monkeypatch
):
    monkeypatch.setattr("service.storage.signals.HEARTBEAT_SECONDS", 0.01)
    admin = sign_up("Chie")
    velodrome[AccountCommands].appoint_moderator(admin.id)
    secretly, tournament = world(admin, aiko, ben, monkeypatch)
    work()
    put_back, worlds = saved(redis, clock), []
    for secret in (2, 2, 3):
        put_back()
        clock.advance(milliseconds=-1)  # Each world has a server of its own, and the same time.
        game = secretly(app := create_app(start()), secret)
        work_until_idle(start())
        blanks = {"game": game["id"], "version": str(game["version"]), "name": game["game"]}
        blanks |= {"tournament": tournament, "player": aiko.id}
        as_it_was, answers = saved(redis, clock), {}
        for number, request in enumerate(requests(app, game, blanks)):
            method, path, _ = request
            for who in (aiko, ben, admin, visitor) if method == "GET" else (ben, admin):
                answer = ask(app, who, *request)
                changed = method != "GET" and answer[0] < 300 and not path.endswith("/preview")
                if not (changed and path.endswith("/commands")):  # Making the move does reveal.
                    answers[who.name, number, f"{method} {path}"] = answer
                if changed:
                    as_it_was()
                    clock.advance(milliseconds=-1)
                    app = create_app(start())
        worlds.append(answers)

    first, again, other = worlds
    assert first.keys() == again.keys() == other.keys()
    assert [key for key, (status, _) in first.items() if status >= 500] == []
    told = [key for key in first if differ(first[key], again[key], other[key])]
    assert [key for key in told if key[0] != aiko.name] == []
    # Its own seat does see it, so the comparison can notice a difference.
    ways = {request.partition("?")[0].replace(game["id"], "ID") for _, _, request in told}
    parts = "", "/events", "/stream", "/history", "/board.svg", f"/positions/{game['version']}"
    assert ways >= {f"GET /api/v1/games/ID{part}" for part in parts}
    assert ways >= {"GET /api/v1/me/export", "GET /games/ID", "GET /games/ID/replay/frames"}
