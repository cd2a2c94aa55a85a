"""Sharing a private game gives away no more than was meant."""

import re

from tests.support.client import ok, play


def test_a_link_to_a_moment_opens_only_the_replay(aiko, ben, visitor, sign_up):
    game = aiko.resign(play(aiko.open_game(ben, visibility="private"), aiko, ben, moves=3))
    path, key = f"/games/{game['id']}", aiko.read(game, "/timeline")["key"]
    [link] = re.findall(
        r'id="link" readonly value="http://[^/]*(.*?)"', aiko.page(f"{path}/replay").text
    )
    assert (key in link, game["invite"] in link) == (True, False)

    page = visitor.page(link.replace("&amp;", "&"))
    assert page.status_code == 200
    assert not any(each in page.text for each in (game["invite"], "/export", "/fork", "/review"))
    assert visitor.page(f"{path}/replay/frames?versions=5,6&key={key}").status_code == 200
    for part in ("/timeline", "/positions/5", "/board.svg", "/chart.svg"):
        assert visitor.get(f"{path}{part}?key={key}").status_code == 200
        assert visitor.get(f"{path}{part}?key={game['invite']}").status_code == 404
    for part in ("", "/chat", "/stream", "/export", "/review"):
        assert visitor.get(f"{path}{part}?key={key}&invite={key}").status_code == 404
    assert sign_up("Chie").post(f"{path}/join", {"invite": key}).status_code == 404

    other = aiko.open_game(ben, visibility="private")
    assert visitor.page(f"/games/{other['id']}/replay?key={key}").status_code == 404
    assert visitor.page(f"{path}/replay?invite={game['invite']}").status_code == 200


def test_the_import_of_a_private_game_is_private(aiko, ben, visitor):
    game = aiko.resign(aiko.open_game(ben, visibility="private"))
    imported = ok(aiko.post("/games/import", aiko.read(game, "/export")))
    forked = ok(aiko.post(f"/games/{imported['id']}/fork", {}))
    for each in (imported, forked):
        assert visitor.get(f"/games/{each['id']}").status_code == 404
    assert "It is private, as the game was." in aiko.page(f"/games/{imported['id']}").text
    key = aiko.read(imported, "/timeline")["key"]
    assert visitor.page(f"/games/{imported['id']}/replay?key={key}").status_code == 200
