"""Whenever a request is killed, its decision is either not stored or is carried out in full."""

import re
from contextlib import suppress
from functools import partial
from itertools import count
from math import inf
from types import SimpleNamespace

import pytest
from redis.connection import AbstractConnection

from service.eventstore.follow_ups import Difference
from service.features.accounts.commands import AccountCommands
from service.features.accounts.names import looks
from service.features.accounts.queries import PlayerQueries
from service.features.accounts.store import AccountStore
from service.features.backup.rebuilder import Rebuilder
from service.features.boards.store import Boards, BoardStore
from service.storage.hashes import Hashes
from tests.service.eventstore.test_views import verify
from tests.support.boards import ring
from tests.support.client import ok, refusal
from tests.support.tournaments import Event

WHY = {"reason": "Rude"}
WRITE = re.compile(rb"\r\n(EVAL|HSET|HDEL|DEL|ZADD|ZREM)\r\n")


class Killed(BaseException):
    pass


@pytest.fixture
def moderator(sign_up, velodrome):
    velodrome[AccountCommands].appoint_moderator((player := sign_up("Moderator")).id)
    return player


@pytest.fixture
def killed_at(monkeypatch):
    """Send a request that dies before its nth write. Return whether it got as far as that."""
    send = AbstractConnection.send_packed_command

    def run(n, request):
        writes = count(1)

        def until_killed(connection, command, *more, **options):
            if WRITE.search(b"".join(map(bytes, command))) and next(writes) >= n:
                raise Killed
            return send(connection, command, *more, **options)

        with monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(AbstractConnection, "send_packed_command", until_killed)
            ok(request())
            return False
        return True

    return run


@pytest.fixture
def busy_player(sign_up, aiko):
    """Make a player with a running game, a challenge, an entry, a message and a board."""
    cup, numbers = Event(aiko, play="online"), count()

    def make():
        player = sign_up(f"Leaver {next(numbers)}")
        games = [aiko.open_game(player), aiko.open_game(seats=2, challenge=[player.id])]
        ok(player.post(f"/games/{games[0]['id']}/chat", {"text": "Hello"}))
        board = ok(player.post("/boards", {"game": "spokes", "name": "Oval", "data": ring()}))
        entrant = cup.enter(player=player.id)["id"]

        def is_out():
            running, challenge = map(aiko.read, games)
            [entry] = (each for each in cup.read("/entrants")["entrants"] if each["id"] == entrant)
            return [bool(running["result"]), not challenge["invited"], entry["status"] == "dropped"]

        return SimpleNamespace(me=player, games=games, board=board["id"], is_out=is_out)

    return make


@pytest.fixture
def restart(clock, work):
    def run():
        clock.advance(minutes=2)
        work("follow-ups")

    return run


def test_a_ban(busy_player, moderator, killed_at, restart, velodrome):
    outcomes, who = [], None
    for n in count(1):
        who = who if who and not outcomes[-1] else busy_player()
        killed = killed_at(n, lambda me=who.me: moderator.put(f"/moderation/bans/{me.id}", WHY))
        logged = who.me.id in [
            each["player"] for each in ok(moderator.get("/moderation/log"))["log"]
        ]
        assert logged or who.me.get("/me").status_code == 200
        if killed:
            restart()
        assert {who.me.get("/me").status_code == 401, *who.is_out()} == {logged}
        outcomes.append(logged)
        if not killed:
            break
    assert outcomes == sorted(outcomes) != [True] * len(outcomes)
    assert verify(velodrome) == []


def test_an_erasure(busy_player, aiko, sign_up, killed_at, restart, velodrome):
    for n in count(1):
        who = busy_player()
        velodrome[Hashes].drop("host", "purge_request")
        killed = killed_at(n, lambda me=who.me: me.delete("/me"))
        erased = n > 2  # The second write is the decision, which takes effect at once.
        assert (who.me.get("/me").status_code == 401) == erased
        assert (aiko.get(f"/players/{who.me.id}").status_code == 404) == erased
        if killed:
            restart()
        no_words = [not aiko.read(who.games[0], "/chat")["messages"]]
        no_words += [velodrome[BoardStore].names([who.board]) == [None]]
        name_is_free = aiko.post("/players", {"name": who.me.name}).status_code == 201
        files_are_due = velodrome[Hashes].get("host", "purge_request") != [None]
        assert {*who.is_out(), *no_words, name_is_free, files_are_due} == {erased}
        if not killed:
            break
    assert n > 10
    assert verify(velodrome) == []


@pytest.mark.parametrize("by_moderator", [False, True])
def test_a_rename(by_moderator, sign_up, moderator, visitor, killed_at, restart, velodrome):
    for n in count(1):
        me, new = sign_up(f"Old {n}"), {"name": f"New {n}"}
        request = partial(me.patch, "/me", new)
        if by_moderator:
            request = partial(moderator.put, f"/moderation/names/{me.id}", new | WHY)
        if killed := killed_at(n, request):
            restart()
        name = ok(me.get("/me"))["name"]
        [other] = {me.name, new["name"]} - {name}
        assert velodrome[PlayerQueries].find(name).id == me.id
        assert visitor.post("/players", {"name": other}).status_code == 201
        logged = [each["player"] for each in ok(moderator.get("/moderation/log"))["log"]]
        assert (me.id in logged) == (by_moderator and name != me.name)
        if not killed:
            break
    assert name == new["name"]
    assert verify(velodrome) == []


def test_an_erasure_in_the_middle_of_a_rename_frees_both_names(
    ben, sign_up, velodrome, monkeypatch
):
    accounts, store = velodrome[AccountCommands], velodrome[AccountStore]
    begin = store.begin_claim
    monkeypatch.setattr(store, "begin_claim", lambda *to: (begin(*to), accounts.erase(ben.id)))
    accounts.rename(ben.id, "Hanako")
    assert not store.name_holders()


def test_a_ban_that_is_cut_short_still_revokes_the_tokens(ben, velodrome, no_follow_ups, restart):
    accounts = velodrome[AccountCommands]
    with no_follow_ups():
        accounts.ban(ben.id)
    restart()
    accounts.unban(ben.id)
    assert ben.get("/me").status_code == 401


def test_a_boards_making_and_deletion(aiko, killed_at, restart, redis, monkeypatch, velodrome):
    monkeypatch.setattr("domain.board.decider.MOST_BOARDS", 1)
    make = partial(aiko.post, "/boards", {"game": "spokes", "name": "Oval", "data": ring()})

    def mine():
        return [each["id"] for each in ok(aiko.get("/boards"))["boards"] if each["owner"]]

    for n in count(1):
        killed = killed_at(n, make)
        board = next(iter(mine()), None) or ok(make())["id"]
        killed |= killed_at(n, partial(aiko.delete, f"/boards/{board}"))
        # Its place in the quota is free at once, or else the board is still there.
        assert (aiko.get(f"/boards/{board}").status_code == 404) == (make().status_code == 201)
        ok(aiko.delete(f"/boards/{mine()[0]}"))
        restart()
        assert redis.keys("*:data:board:*") == []
        if not killed:
            break
    assert verify(velodrome) == []


def test_a_request_does_one_seconds_work_and_a_worker_the_rest(aiko, ben, velodrome, work):
    games = [aiko.open_game(ben) for _ in range(3)]
    velodrome.follow_ups.seconds = 0

    ok(ben.delete("/me"))

    assert refusal(ben.get("/me")) == (401, "unauthenticated")
    assert sorted(aiko.read(game)["status"] for game in games) == ["active", "active", "finished"]
    assert verify(velodrome) == []  # A job is still due.
    work()
    assert [aiko.read(game)["status"] for game in games] == ["finished"] * 3


def test_a_second_ban_does_not_wait_for_the_first(aiko, ben, sign_up, moderator, velodrome):
    chie = sign_up("Chie")
    for _ in range(3):
        aiko.open_game(ben)
    velodrome.follow_ups.seconds = 0
    for player in (ben, chie):
        ok(moderator.put(f"/moderation/bans/{player.id}", WHY))
    assert [each.get("/me").status_code for each in (ben, chie)] == [401, 401]


def test_a_ban_that_is_lifted_takes_no_more_games(aiko, ben, moderator, velodrome, work):
    games = [aiko.open_game(ben) for _ in range(3)]
    velodrome.follow_ups.seconds = 0
    ok(moderator.put(f"/moderation/bans/{ben.id}", WHY))
    ok(moderator.delete(f"/moderation/bans/{ben.id}", WHY))
    work()
    assert [aiko.read(game)["status"] for game in games] == ["active"] * 3


@pytest.mark.parametrize("seconds", [0, inf])
def test_a_mend_that_fails_holds_up_no_other(seconds, aiko, ben, velodrome, no_follow_ups):
    game, follow_ups = aiko.open_game(ben), velodrome.follow_ups
    velodrome.on_ban.append(lambda player: [Difference(player, "fails", lambda: 1 / 0)])
    follow_ups.seconds = seconds
    with no_follow_ups():
        velodrome[AccountCommands].ban(ben.id)

    with pytest.raises(ZeroDivisionError):
        any(follow_ups.job([f"player:{ben.id}"]) for _ in range(5))

    assert aiko.read(game)["status"] == "finished"
    assert f"player:{ben.id}" in velodrome.outbox.pending("follow-ups")


def test_a_decision_made_while_its_job_runs_keeps_its_entry(aiko, ben, velodrome, clock):
    follow_ups, subject = velodrome.follow_ups, f"blocks:{aiko.id}"
    velodrome.outbox.add("follow-ups", [subject], clock() + 15_000)  # This is how a lease looks.

    def meanwhile(_):
        follow_ups.comparisons["blocks"].remove(meanwhile)
        ok(aiko.put(f"/me/blocks/{ben.id}"))
        return []

    follow_ups.comparisons["blocks"].append(meanwhile)
    follow_ups.job([subject])
    assert velodrome.outbox.pending("follow-ups") == [subject]
    follow_ups.job([subject])
    assert velodrome.outbox.pending("follow-ups") == []


@pytest.mark.parametrize(
    ("decision", "complaint"),
    [
        ("ban", "moderation:log: is not carried out"),
        ("erasure", "is half erased"),
        ("rename", "may hold a second name"),
        ("deletion", "is gone, but has data"),
        ("block", "awaits part"),
    ],
)
def test_verify_notices_what_is_left_half_done_and_rebuild_finishes_it(
    decision, complaint, busy_player, aiko, moderator, killed_at, velodrome, redis, work
):
    who = busy_player()
    work()
    request = {
        "ban": partial(moderator.put, f"/moderation/bans/{who.me.id}", WHY),
        "erasure": partial(who.me.delete, "/me"),
        "rename": partial(who.me.patch, "/me", {"name": "Other"}),
        "deletion": partial(who.me.delete, f"/boards/{who.board}"),
        "block": partial(who.me.put, f"/me/blocks/{aiko.id}"),
    }[decision]
    writes = count(1)
    while not velodrome.outbox.backlog(["follow-ups"], velodrome.now())["follow-ups"][0]:
        assert killed_at(next(writes), request)
    work("views")
    assert verify(velodrome) == []
    redis.delete(*redis.keys("*:due:follow-ups"))

    assert any(complaint in each for each in verify(velodrome))
    velodrome[Rebuilder].finish_follow_ups()
    work()
    assert verify(velodrome) == []


def test_an_upgrade_finishes_what_an_earlier_release_left(busy_player, sign_up, velodrome, work):
    """Those releases set the flag, held the name and erased the data, and then could be killed."""
    who, store = busy_player(), velodrome[AccountStore]
    store.change(who.me.id, banned="1")
    store.hold(looks("Second name"), who.me.id)
    velodrome[BoardStore].erase(who.board)

    velodrome[Rebuilder].renew(now=0)
    work()

    assert who.is_out() == [True] * 3
    assert velodrome[Boards].load(who.board).deleted
    assert sign_up("Second name").token
