"""A turn of each game, made by clicks. The API only says which move is legal, and if it landed."""

import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass

import httpx

from domain.events import Json
from tests.other_browsers.drivers import Browser
from tests.support.remote import eventually, get

READY = "#composer[data-ready]"
CONFIRM = "#confirm:enabled:not([hidden])"


@dataclass(frozen=True)
class Player:
    browser: Browser
    site: str
    api: httpx.Client
    photograph: Callable[[str], None]

    def starts(self, game: str) -> None:
        self.browser.open(f"{self.site}/new/{game}?with=screen")
        if self.browser.evaluate("document.body.dataset.me") == "nobody":
            self.browser.type("#name", f"Rider {secrets.token_hex(2)}")
            self.browser.click(".ask-name button")
        self.browser.click("form[data-api='POST /games'] button")
        self.browser.wait_for(READY)

    @property
    def shown(self) -> Json:
        data = self.browser.evaluate("document.getElementById('table-data').textContent")
        return json.loads(data)["game"]

    def reads(self, part: str) -> Json:
        return get(self.api, f"/games/{self.shown['id']}{part}")

    def legal_moves(self) -> list[Json]:
        return [choice["command"] for choice in self.reads("/choices")["choices"]]

    def confirms(self) -> list[str]:
        """The types of the events that it led to, once the page shows them."""
        self.browser.wait_for(CONFIRM)
        self.photograph("composed")
        before = self.shown["version"]
        self.browser.click(CONFIRM)
        eventually(lambda: self.shown["version"] > before)
        self.browser.wait_for(READY)
        return [event["type"] for event in self.reads(f"/events?after={before}")["events"]]


def spokes(player: Player) -> None:
    while (move := player.legal_moves()[0])["type"] == "place_bike":
        player.browser.click(f"#space-{move['space']}")
        player.confirms()
    player.browser.click(f"#slot-{move['bike']}-{move['slot']}")
    player.browser.click(".target")
    events = player.confirms()
    assert "spoke_swapped" in events, events


def kanno(player: Player) -> None:
    march = next(move for move in player.legal_moves() if move["type"] == "march")
    areas = {unit["id"]: unit["area"] for unit in player.shown["position"]["units"]}
    player.browser.click(f"#area-{areas[march['units'][0]]}")
    player.browser.click(f"#area-{march['to']}")
    events = player.confirms()
    assert "stack_marched" in events, events


TURNS = {"spokes": spokes, "kanno": kanno}
