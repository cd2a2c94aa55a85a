import re
import ssl
import subprocess
from contextlib import nullcontext
from dataclasses import replace
from email import message_from_bytes
from email.header import decode_header, make_header

import pytest
from aiosmtpd.smtp import AuthResult

from service.app import create_app
from service.features.accounts.commands import AccountCommands
from service.features.accounts.queries import PlayerQueries
from service.features.notices.queries import NoticeQueries
from service.features.notices.store import NoticeStore
from service.outbound import mail
from service.outbound.attempt import Failure, tls
from service.settings import CannotStart, Settings
from tests.support.client import ok, refusal
from tests.support.work import work_until_idle

ADDRESS = "aiko@example.org"
SITE = "https://board-games-among-friends.example.org"
HELLO = mail.Mail("id", ADDRESS, "Hello", "Hello")


@pytest.fixture
def inbox(mail_server):
    return mail_server()


@pytest.fixture
def settings(settings, inbox):
    url = f"smtp+plain://{inbox.address}"
    return replace(settings, smtp_url=url, mail_from="V <v@example.org>", public_url=SITE)


@pytest.fixture
def verified(aiko, save, work, inbox, visitor):
    save(aiko, mail=ADDRESS)
    work()
    ok(visitor.post("/mail-verifications", {"token": path_in(inbox.pop()).split("/")[-1]}))


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    file = tmp_path_factory.mktemp("tls") / "server.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test"
    more = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", file.with_suffix(".key")]
    subprocess.run([*make.split(), *more, "-out", file], check=True, capture_output=True)
    return file


def path_in(letter):
    return re.search(rf"{SITE}(\S+)", letter.get_content())[1]


def test_an_address_gets_only_its_link_until_that_is_used(aiko, ben, save, work, inbox, app):
    save(aiko, mail=ADDRESS)
    work()
    assert app.test_client().get(path_in(inbox[0])).status_code == 200
    aiko.open_game(ben)
    ok(ben.post("/password-resets", {"name": "Aiko"}))
    work()
    assert [each["Subject"] for each in inbox] == ["Confirm your address for Velodrome"]


def test_a_link_confirms_no_other_address(aiko, save, work, inbox, visitor):
    save(aiko, mail=ADDRESS)
    work()
    save(aiko, mail="ben@example.org")
    answer = visitor.post("/mail-verifications", {"token": path_in(inbox[0]).split("/")[-1]})
    assert refusal(answer) == (422, "invalid_link")


def test_names_stay_in_the_body(verified, aiko, sign_up, work, inbox):
    game = aiko.open_game(sign_up("=?utf-8?q?x?= 花"))
    work()
    assert (inbox[-1]["To"], path_in(inbox[-1])) == (ADDRESS, f"/games/{game['id']}")
    assert "=?utf-8?q?x?= 花" in inbox[-1].get_content()
    assert "花" not in "".join(inbox[-1].values())


def test_one_post_unsubscribes_and_a_get_does_not(verified, aiko, ben, work, inbox, app):
    ok(aiko.post("/me/notices/test"))
    work()
    assert inbox.pop()["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path = re.search(rf"List-Unsubscribe: <{SITE}(\S+)>", inbox.raw.decode())[1]
    assert app.test_client().get(path).status_code == 200
    assert ok(aiko.get("/me/notices"))["by_mail"]
    assert app.test_client().post(path, data={"List-Unsubscribe": "One-Click"}).status_code == 200
    aiko.open_game(ben)
    work()
    assert inbox == []


def test_many_accounts_cannot_flood_one_mailbox(sign_up, work, inbox, clock, save):
    players = [sign_up(name) for name in ("Ann", "Bob", "Cat", "Dan")]
    answers = [p.send("PATCH", "/me/notices", {"mail": f"x+{p.name}@example.org"}) for p in players]
    work()
    assert ([each.status_code for each in answers], len(inbox)) == ([200, 200, 200, 429], 3)
    clock.advance(days=1)
    assert save(players[-1], mail="x@example.org")["mail"] == "x@example.org"


def test_resets_answer_alike_and_are_limited(verified, ben, visitor, work, inbox):
    for name in ["Nobody", "Ben", *["Aiko"] * 7]:
        answer = visitor.post("/password-resets", {"name": name})
        assert (answer.status_code, answer.data) == (204, b"")
        work("deliveries")
    assert [(each["To"], each["Subject"]) for each in inbox] == [
        (ADDRESS, "Reset your Velodrome password")
    ] * 5


def test_a_reset_mail_leads_to_a_page(verified, visitor, work, inbox, app):
    ok(visitor.post("/password-resets", {"name": "Aiko"}))
    work()
    assert 'type="password"' in app.test_client().get(path_in(inbox[0])).text


def test_the_address_is_exported_and_then_forgotten(verified, aiko, velodrome, redis):
    def stored():
        return str([(key, redis.hgetall(key)) for key in redis.scan_iter(_type="hash")])

    assert velodrome[NoticeQueries].settings(aiko.id).mail == ADDRESS
    assert ADDRESS in stored()
    velodrome[NoticeStore].forget(aiko.id)
    assert ADDRESS not in stored()


@pytest.mark.parametrize(
    ("status", "outlook"), [(503, "It will be tried again."), (410, "It was not delivered.")]
)
def test_the_settings_card_shows_a_failure(status, outlook, verified, aiko, save, hook, work, app):
    hook.status = status
    save(aiko, webhook_url=hook.url)
    ok(aiko.post("/me/notices/test"))
    work()
    card = (
        app.test_client().get("/settings", headers={"Authorization": f"Bearer {aiko.token}"}).text
    )
    assert f"status {status}. {outlook}" in card
    assert ADDRESS in card
    assert app.test_client().get(re.search(r'src="(.+?)"', card)[1]).status_code == 200


@pytest.mark.parametrize("trusted", [True, False])
@pytest.mark.parametrize(("scheme", "option"), [("smtp", "tls_context"), ("smtps", "ssl_context")])
def test_encrypted_mail_needs_a_trusted_certificate(
    scheme, option, trusted, certificate, mail_server, settings, monkeypatch, request
):
    def sign_in(*given):
        logins.append(tuple(given[-1]))
        return AuthResult(success=True)

    context, logins = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    context.load_cert_chain(certificate, certificate.with_suffix(".key"))
    inbox = mail_server(authenticator=sign_in, auth_require_tls=False, **{option: context})
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    tls.cache_clear()
    request.addfinalizer(tls.cache_clear)
    secure = replace(settings, smtp_url=f"{scheme}://me:p%40ss@{inbox.address}")
    with nullcontext() if trusted else pytest.raises(Failure, match="bad_certificate"):
        mail.send(secure, HELLO, 0)
    assert (len(inbox), logins) == ((1, [(b"me", b"p@ss")]) if trusted else (0, []))


def test_a_server_without_starttls_is_sent_nothing(settings, inbox):
    with pytest.raises(Failure, match="no_encryption"):
        mail.send(replace(settings, smtp_url=f"smtp://{inbox.address}"), HELLO, 0)
    assert inbox == []


@pytest.mark.parametrize("step", ["MAIL", "RCPT", "DATA"])
@pytest.mark.parametrize(("status", "tries"), [(550, 1), (450, 2)])
def test_only_a_temporary_refusal_is_retried(
    step, status, tries, mail_server, inbox, settings, start, aiko, save, clock, monkeypatch
):
    async def refuse(*_):
        refusals.append(step)
        return f"{status} No"

    refusals = []
    monkeypatch.setattr(type(inbox), f"handle_{step}", refuse, raising=False)
    sender = start(replace(settings, smtp_url=f"smtp+plain://{mail_server().address}"))
    save(aiko, mail=ADDRESS)
    for _ in range(2):
        work_until_idle(sender)
        clock.advance(seconds=30)
    [last] = ok(aiko.get("/me/notices"))["deliveries"]
    assert (len(refusals), last["state"]) == (tries, "failed" if tries == 1 else "retrying")
    assert str(status) in last["detail"]


def wrong_password(*_):
    return AuthResult(success=False, handled=False)


def hang_up(server, *_):
    server.transport.abort()
    return AuthResult(success=False)


@pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")
@pytest.mark.parametrize(
    ("login", "options"),
    [
        ("me:secret@", {"authenticator": wrong_password}),
        ("me:secret@", {"authenticator": hang_up}),
        ("me:secret@", {"auth_require_tls": True}),
        ("me:secret@", {"auth_exclude_mechanism": ["LOGIN", "PLAIN"]}),
        ("me:secret%C3%A9@", {}),
        ("", {"auth_required": True}),
    ],
    ids=["wrong", "hangs up", "not offered", "no common method", "not ASCII", "none given"],
)
def test_a_failed_login_is_named_and_the_mail_waits_for_the_host(
    login, options, mail_server, settings, start, aiko, save, work, inbox, clock, caplog
):
    strict = mail_server(**{"auth_require_tls": False} | options)
    save(aiko, mail=ADDRESS)
    work_until_idle(
        start(replace(settings, smtp_url=f"smtp+plain://{login}{strict.address}")), may_fail=True
    )
    [last] = ok(aiko.get("/me/notices"))["deliveries"]
    assert (last["error"], last["state"]) == ("login_failed", "retrying")
    assert "can’t log in to its mail server" in last["detail"]
    assert "Mail was not sent: login_failed" in caplog.text

    clock.advance(seconds=30)
    work()
    assert (len(strict), len(inbox)) == (0, 1)


@pytest.mark.parametrize(
    "words",
    [
        "観応の擾乱で、あなたの持ち時間が少なくなっています。" * 2,
        "It’s your turn in Kannō again " * 3 + "now",
    ],
)
def test_encoded_words_are_short_enough_and_read_back_whole(words, settings, inbox):
    link = f"{SITE}/unsubscribe/{'x' * 80}"
    sender = replace(settings, mail_from=f"{words} <v@example.org>")
    mail.send(sender, HELLO._replace(subject=words, unsubscribe=link), 0)
    lines = inbox.raw.decode("ascii").partition("\r\n\r\n")[0].split("\r\n")
    assert max(len(line) for line in lines if "=?" in line) <= 76
    assert f"List-Unsubscribe: <{link}>" in lines
    assert (inbox[0]["Subject"], inbox[0]["From"].addresses[0].username) == (words, "v")
    written_by = decode_header(message_from_bytes(inbox.raw)["From"])
    assert str(make_header(written_by)) == sender.mail_from


def test_one_click_is_not_offered_over_http(settings, inbox):
    link = "http://192.168.1.20:8000/unsubscribe/x"
    mail.send(settings, HELLO._replace(unsubscribe=link), 0)
    assert (inbox[0]["List-Unsubscribe"], inbox[0]["List-Unsubscribe-Post"]) == (f"<{link}>", None)


@pytest.mark.parametrize(("url", "named"), [("a.example", "SMTP_URL"), ("smtp://a", "MAIL_FROM")])
def test_a_bad_mail_setting_stops_the_start(url, named):
    with pytest.raises(CannotStart, match=named):
        Settings("", smtp_url=url)


def test_a_stolen_token_cannot_choose_where_reset_links_lead(verified, aiko, start, work):
    velodrome = start()
    velodrome.settings = replace(velodrome.settings, public_url="")
    thief = aiko.through(create_app(velodrome))
    ok(thief.send("PATCH", "/me/notices", {}, headers={"Host": "thief.example"}))
    assert velodrome[NoticeStore].preferences(aiko.id).origin == SITE


def test_a_stolen_token_cannot_set_the_address_that_resets_the_password(sign_up):
    dai = sign_up("Dai", password="a long secret")
    assert dai.send("PATCH", "/me/notices", {"mail": ADDRESS}).json["code"] == "wrong_password"
    change = {"mail": ADDRESS, "password": "a long secret"}
    assert ok(dai.send("PATCH", "/me/notices", change))["mail"] == ADDRESS


def test_a_digest_takes_the_place_of_a_mail_for_each_turn(
    verified, aiko, ben, save, clock, work, inbox
):
    save(aiko, digest=True, digest_hour=8, time_zone="Asia/Tokyo")  # eleven hours from now
    games = [ben.open_game(aiko, game="spokes") for _ in range(3)]
    work()
    ben.resign(games.pop())
    clock.advance(hours=10, minutes=59)
    work()
    assert len(inbox) == 1  # a game's end doesn't wait
    clock.advance(minutes=1)
    work()
    [_, digest] = inbox
    assert digest["Subject"] == "It’s your turn in 2 games."
    assert all(f"{SITE}/games/{game['id']}" in digest.get_content() for game in games)
    clock.advance(days=1)
    work()
    assert len(inbox) == 2


def confirm(player, address, save, work, inbox):
    save(player, mail=address)
    work()
    ok(player.post("/mail-verifications", {"token": path_in(inbox.pop()).split("/")[-1]}))


@pytest.mark.parametrize("index", ["kept", "missing"])
def test_a_reset_by_address_mails_each_of_its_accounts_by_name(
    verified, ben, sign_up, visitor, save, work, inbox, redis, index
):
    ok(visitor.post("/password-resets", {"name": "nobody@example.org"}))
    confirm(ben, ADDRESS, save, work, inbox)
    save(sign_up("Chie"), mail=ADDRESS)  # She never confirms it.
    work()
    inbox.clear()
    if index == "missing":
        redis.delete(*redis.scan_iter("*index:addresses"))
    ok(visitor.post("/password-resets", {"name": " Aiko@Example.org"}))
    work()
    named = {re.search("“(.*)”", each.get_content())[1]: path_in(each) for each in inbox}
    assert (sorted(named), len(inbox)) == (["Aiko", "Ben"], 2)
    for name, path in named.items():
        assert f"A new password for {name}" in visitor.page(path).text


@pytest.mark.parametrize("end", ["another address", "erasure"])
def test_an_address_that_is_given_up_finds_no_account(
    verified, aiko, visitor, save, work, inbox, redis, end
):
    if end == "erasure":
        ok(aiko.delete("/me"))
    else:
        confirm(aiko, "new@example.org", save, work, inbox)
    ok(visitor.post("/password-resets", {"name": ADDRESS}))
    work()
    [index] = redis.scan_iter("*index:addresses")
    assert inbox == []
    assert sum(aiko.id.encode() in each for each in redis.zrange(index, 0, -1)) == (
        end != "erasure"
    )


def test_a_reset_by_a_name_that_was_taken_away_gives_the_new_name(
    verified, visitor, work, inbox, velodrome
):
    velodrome[AccountCommands].rename(
        velodrome[PlayerQueries].find("Aiko").id, "Rider 1", by_moderator=True
    )
    ok(visitor.post("/password-resets", {"name": "Aiko"}))
    work()
    assert "for the account “Rider 1”" in inbox[0].get_content()
