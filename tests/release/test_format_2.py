"""What 90dfa78 could store and issue beyond the release before it."""

import json
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest

from service.features.tournaments.process_manager import ProcessManager
from service.storage.connection import Client
from tests.support.client import as_far_as, ok, play, refusal
from tests.support.packages import with_pig
from tests.support.remote import get, move, velodrome
from tests.support.server import serving

RELEASE = Path(__file__).with_name("90dfa78")
FOLDER = "90dfa78/data.tar.gz"
either_store = pytest.mark.parametrize("stored", ["90dfa78/club.backup", FOLDER], indirect=True)
the_folder = pytest.mark.parametrize("stored", [FOLDER], indirect=True)


def code_in(link):
    return parse_qs(urlsplit(link).query)["code"][0]


@the_folder
def test_a_packed_game_is_read_from_its_pack_and_can_be_corrected(club, start):
    service = start()
    kept = service[Client].keys(f"*:game:{club.games['tie']}")
    assert [key.split(b":")[2] for key in kept] == [b"pack"]
    game, cup = {"id": club.games["tie"]}, f"/tournaments/{club.tournaments['tie']}"
    assert sorted(club.aiko.read(game)["result"]["places"]) == [1, 1, 3, 4]

    [table] = ok(club.aiko.get(f"{cup}/rounds/1"))["tables"]
    places = {entrant: n for n, entrant in enumerate(table["entrants"], 1)}
    ok(club.aiko.put(f"{cup}/rounds/1/tables/1/result", {"places": places, "reason": "Photo"}))
    service[ProcessManager].run(club.tournaments["tie"])
    assert sorted(club.aiko.read(game)["result"]["places"]) == [1, 2, 3, 4]


@either_store
def test_its_boards_season_blocks_and_bans_still_hold(club):
    track, private_map = club.boards["track"], club.boards["private_map"]
    game = club.ben.open_game(club.dai, game="spokes", options={"board": track})
    assert play(game, club.ben, club.dai, moves=2)["version"] > game["version"]
    assert ok(club.ben.get(f"/boards/{private_map}"))["name"] == "Six provinces"
    assert club.dai.get(f"/boards/{private_map}").status_code == 404

    season = f"/seasons/{club.season}"
    ok(club.aiko.patch(season, {"best_of": 1}))
    [first, *_] = ok(club.visitor.get(f"{season}/standings"))["standings"]
    assert (first["player"], first["points"]) == (club.taro.id, 25)
    assert set(club.merged_entries) <= {each["entry"] for each in first["results"]}

    challenge = {"game": "spokes", "seats": 2, "challenge": [club.stranger.id]}
    assert club.wrecker.post("/games", challenge).status_code >= 400
    ok(club.dai.post("/games", challenge))
    sign_in = club.visitor.post("/sign-ins", {"name": club.banned.name, "password": club.password})
    assert refusal(sign_in) == (422, "banned")
    assert len(ok(club.moderator.get("/moderation/reports"))["reports"]) == 1


@either_store
def test_its_other_tokens_cookies_and_links_stay_valid(club, app):
    reader = replace(club.visitor, token=club.read_token)
    assert ok(reader.get("/me"))["scopes"] == ["read"]
    assert ok(club.guest.get("/me/push"))["endpoint"].endswith(club.guest.id)
    browser = app.test_client()
    browser.set_cookie("velodrome", club.guest_cookie)
    assert browser.get("/api/v1/me").json["id"] == club.guest.id
    browser.set_cookie("velodrome", club.cookie)
    page_left_open = {"X-CSRFToken": club.csrf_token}
    assert browser.post("/api/v1/me/device-links", headers=page_left_open).status_code == 201

    links = club.links
    for link in (*links["slips"], *(links[k] for k in ("claim", "device", "invitation", "verify"))):
        assert club.visitor.page(link).status_code == 200, link
    key, invitation, token = (links[k].split("/")[-1] for k in ("device", "invitation", "verify"))
    assert ok(club.visitor.post("/sign-ins/link", {"key": key}))["id"] == club.dai.id
    sora = club.visitor.sign_up("Sora", invitation=invitation)
    ok(club.visitor.post("/mail-verifications", {"token": token}))
    assert ok(club.chie.get("/me/notices"))["mail_verified"]

    private = f"/tournaments/{club.tournaments['private']}"
    assert sora.get(private).status_code == 404
    ok(sora.get(private, query_string={"invite": links["tournament_invite"]}))

    hall = f"/tournaments/{club.tournaments['hall']}"
    [table] = ok(club.aiko.get(f"{hall}/rounds/2"))["tables"]
    places = {entrant: n for n, entrant in enumerate(table["entrants"], 1)}
    for slip in links["slips"][:2]:
        report = {"places": places, "code": code_in(slip)}
        reported = ok(club.visitor.post(f"{hall}/rounds/2/tables/1/reports", report))
    assert reported["report"] == "agreed"
    entrant = urlsplit(links["claim"]).path.split("/")[-2]
    claimed = ok(sora.post(f"{hall}/entrants/{entrant}/claim", {"code": code_in(links["claim"])}))
    assert claimed["player"] == sora.id


@the_folder
def test_the_server_starts_on_the_folder_and_its_pig_games_go_on(data_dir, facts, tmp_path):
    answers = json.loads((RELEASE / "pig/answers.json").read_text("utf-8"))
    pig = with_pig(tmp_path / "site")
    with (
        serving(data_dir, env=pig) as server,
        httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False) as api,
    ):
        api.headers["Authorization"] = f"Bearer {facts['players']['aiko']['token']}"
        for path, answer in answers.items():
            assert as_far_as(answer, get(api, path)) == answer, path
        verified = velodrome("verify", "--data-dir", data_dir, env=pig)
        assert verified.returncode == 0, verified.stdout
        imported = api.post("/games/import", content=(RELEASE / "pig/record.json").read_bytes())
        assert imported.json()["imported"] == "verified"

        game = get(api, f"/games/{facts['games']['running_pig']}")
        if not game["your_turn"]:
            api.headers["Authorization"] = f"Bearer {facts['players']['ben']['token']}"
        assert move(api, game)["version"] > game["version"]
