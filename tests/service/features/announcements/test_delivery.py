import hmac

import pytest

from service.app import create_app
from service.eventstore.streams import Streams
from service.features.announcements.tournaments import TournamentAnnouncements
from service.outbound.delivery import MOST_AT_ONCE, RETRY_SECONDS
from service.settings import Settings
from tests.support.client import ok, refusal


@pytest.fixture
def settings(redis, redis_url):
    return Settings(redis_url, rate_limits=False, private_webhooks=True)


class Cup:
    def __init__(self, admin, people, play="in_person"):
        swiss = {"type": "swiss", "rounds": 1, "table_size": 3}
        terms = {"name": "Cup", "game": "spokes", "play": play, "format": swiss}
        self.admin, self.id = admin, ok(admin.post("/tournaments", terms))["id"]
        self.path = f"/tournaments/{self.id}"
        self.webhook = f"{self.path}/webhook"
        for name in people:
            ok(admin.post(f"{self.path}/entrants", {"name": name}))

    def announce_to(self, hook, **more):
        return ok(self.admin.put(self.webhook, {"url": hook.url, **more}))

    def start(self):
        self.tables = ok(self.admin.post(f"{self.path}/rounds", {"number": 1}))["tables"]

    def report(self, table=1):
        places = {each: n + 1 for n, each in enumerate(self.tables[table - 1]["entrants"])}
        ok(self.admin.put(f"{self.path}/rounds/1/tables/{table}/result", {"places": places}))
        return places

    def state(self):
        return ok(self.admin.get(self.webhook))


@pytest.fixture
def cup(aiko):
    return Cup(aiko, ["Jo", "Al", "山田"])


def test_rounds_results_and_the_finish_arrive_signed_and_in_order(cup, hook, work):
    secret = cup.announce_to(hook)["secret"]
    cup.start()
    places = cup.report()

    work()

    assert hook.kinds() == ["round_published", "result_reported", "tournament_finished"]
    published, reported, finished = hook.notices()
    seated = published["tables"][0]["entrants"]
    assert {each["name"] for each in seated} == {"Jo", "Al", "山田"}
    assert (published["tables"][0]["places"], reported["table"]["places"]) == (None, places)
    assert [row["name"] for row in finished["standings"]] == [each["name"] for each in seated]
    for headers, body in hook.requests:
        signed = f"{headers['Velodrome-Timestamp']}.".encode() + body
        digest = hmac.new(secret.encode(), signed, "sha256").hexdigest()
        assert headers["Velodrome-Signature"] == f"sha256={digest}"


def test_an_online_round_is_announced_with_its_games(aiko, ben, sign_up, hook, work):
    cup = Cup(aiko, [aiko.name, ben.name, sign_up("Chie").name], "online")
    cup.announce_to(hook)
    cup.start()

    work()

    assert hook.notices()[0]["tables"][0]["game"] == cup.tables[0]["game"] is not None


def test_only_what_happens_while_the_hook_is_set_is_announced(aiko, hook, work):
    cup = Cup(aiko, "ABCDEF")
    cup.start()
    cup.announce_to(hook)
    cup.report(1)
    work()

    assert aiko.delete(cup.webhook).status_code == 204
    cup.report(2)
    work()

    assert hook.kinds() == ["result_reported"]
    assert cup.state()["url"] is None


def test_a_failure_is_tried_again_with_the_same_id_before_anything_later(cup, hook, work, clock):
    cup.announce_to(hook)
    hook.status = 500
    cup.start()
    work()
    cup.report()
    work()
    assert len(hook.requests) == 1
    assert "500" in cup.state()["last_failure"]["detail"]

    hook.status = 204
    clock.advance(seconds=RETRY_SECONDS[0])
    work()

    assert hook.kinds() == [*["round_published"] * 2, "result_reported", "tournament_finished"]
    assert hook.requests[0][1] == hook.requests[1][1]
    assert len({each["id"] for each in hook.notices()}) == 3
    assert cup.state()["retry_at"] is None


def test_a_dead_receiver_is_given_up_on(cup, hook, work, clock):
    cup.announce_to(hook)
    hook.status = 500
    cup.start()
    cup.report()

    for seconds in (0, *RETRY_SECONDS, 10**6):
        clock.advance(seconds=seconds)
        work("announcements")

    assert hook.kinds() == [*["round_published"] * 6, "result_reported", "tournament_finished"]
    assert cup.state()["last_failure"]["given_up"]


def test_a_refusal_for_good_is_not_retried_and_costs_the_next_no_try(cup, hook, work, clock):
    cup.announce_to(hook)
    hook.before_answering = lambda _: setattr(
        hook, "status", 404 if len(hook.requests) < 3 else 500
    )
    cup.start()
    cup.report()

    work()
    assert hook.kinds() == ["round_published", "result_reported", "tournament_finished"]

    for seconds in RETRY_SECONDS:
        assert not cup.state()["last_failure"]["given_up"]
        clock.advance(seconds=seconds)
        work("announcements")
    assert hook.kinds()[2:] == ["tournament_finished"] * 6


def test_an_announcement_waits_as_long_as_the_receiver_asks(cup, hook, work, clock):
    cup.announce_to(hook)
    hook.status, hook.headers = 503, {"Retry-After": "900"}
    cup.start()

    for seconds, requests in ((0, 1), (899, 1), (1, 2)):
        clock.advance(seconds=seconds)
        work()
        assert len(hook.requests) == requests


def test_one_job_posts_only_a_few(aiko, hook, velodrome, work):
    cup = Cup(aiko, [f"Rider {n}" for n in range(18)])
    cup.announce_to(hook)
    cup.start()
    for table in range(1, 7):
        cup.report(table)

    velodrome[TournamentAnnouncements].announce(cup.id)
    assert len(hook.requests) == MOST_AT_ONCE

    work()
    assert [each["table"]["number"] for each in hook.notices()[1:-1]] == [1, 2, 3, 4, 5, 6]


def test_a_hook_removed_during_a_delivery_stays_removed(cup, hook, work):
    cup.announce_to(hook)
    hook.before_answering = lambda _: cup.admin.delete(cup.webhook)
    cup.start()
    cup.report()

    work()

    assert (hook.kinds(), cup.state()["url"]) == (["round_published"], None)


def test_the_address_and_secret_are_for_admins_alone(cup, hook, ben, velodrome):
    secret = "a secret of my own"
    assert cup.announce_to(hook, secret=secret)["secret"] == secret
    assert cup.announce_to(hook)["secret"] == secret

    for method, body in (("GET", None), ("PUT", {"url": hook.url}), ("DELETE", None)):
        assert refusal(ben.send(method, cup.webhook, body)) == (403, "not_an_admin")
    public = ben.get(cup.path).text + repr(velodrome[Streams].read(f"tournament:{cup.id}"))
    assert secret not in public
    assert hook.url not in public


def test_a_private_address_needs_the_servers_leave(cup, hook, start, redis_url):
    strict = create_app(start(Settings(redis_url, rate_limits=False)))

    refused = cup.admin.through(strict).put(cup.webhook, {"url": hook.url})

    assert (refused.status_code, refused.json["field"]) == (400, "url")


def test_the_consoles_card_shows_the_secret_and_the_last_failure(cup, hook, work, app):
    def card():
        as_admin = {"Authorization": f"Bearer {cup.admin.token}"}
        return app.test_client().get(f"{cup.path}/console?tab=settings", headers=as_admin).text

    assert "Signing secret" not in card()
    secret = cup.announce_to(hook)["secret"]
    hook.status = 503
    cup.start()
    work()

    assert secret in card()
    assert "status 503" in card()
