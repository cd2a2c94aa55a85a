"""A client of the API. Every answer that it gets is checked against the OpenAPI document."""

from dataclasses import dataclass, replace
from functools import partialmethod

from flask import Flask

from domain.catalogue import GAMES
from tests.support import contract

MOST_MOVES = 2000


@dataclass(frozen=True)
class Client:
    """Paths are under /api/v1, and a `game` is a game as the API last showed it."""

    app: Flask
    id: str | None = None
    name: str | None = None
    token: str | None = None

    def send(self, method, path, json=None, *, key=None, headers=None, **options):
        """The response, whatever its status. `key` is an Idempotency-Key."""
        usual = {"Authorization": self.token and f"Bearer {self.token}", "Idempotency-Key": key}
        headers = {name: value for name, value in usual.items() if value} | (headers or {})
        if json is not None:
            options["json"] = json
        browser = self.app.test_client(use_cookies=False)
        response = browser.open(f"/api/v1{path}", method=method, headers=headers, **options)
        contract.check(self.app, response)
        return response

    get = partialmethod(send, "GET")
    post = partialmethod(send, "POST")
    put = partialmethod(send, "PUT")
    patch = partialmethod(send, "PATCH")
    delete = partialmethod(send, "DELETE")

    def sign_up(self, name, **more):
        made = ok(self.post("/players", {"name": name, **more}))
        return Client(self.app, made["id"], made["name"], made["token"])

    def scoped(self, *scopes):
        """The same player, with a token that has only these scopes."""
        made = ok(self.post("/me/tokens", {"name": " ".join(scopes), "scopes": scopes}))
        return replace(self, token=made["token"])

    def through(self, app):
        """The same player, talking to another web process."""
        return replace(self, app=app)

    def open_game(self, *guests, **terms):
        """Open a game (the catalogue's first, unless told), and have the guests join it."""
        usual = {"game": next(iter(GAMES))} | ({"seats": 1 + len(guests)} if guests else {})
        game = ok(self.post("/games", usual | terms))
        invite = {"invite": game["invite"]} if "invite" in game else {}
        for guest in guests:
            game = ok(guest.post(f"/games/{game['id']}/join", invite))
        return game

    def read(self, game, part="", **query):
        """The game as it is now, or a part of it such as "/events"."""
        return ok(self.get(f"/games/{game['id']}{part}", query_string=query))

    def legal_move(self, game, choice=0):
        """A body for POST /commands."""
        found = self.read(game, "/choices")
        command = found["choices"][choice]["command"]
        return {"expected_version": found["version"], "command": command}

    def submit(self, game, body, **options):
        return self.post(f"/games/{game['id']}/commands", body, **options)

    def move(self, game):
        return ok(self.submit(game, self.legal_move(game)))

    def says(self, game, kind):
        """Give a command that has no fields."""
        body = {"expected_version": self.read(game)["version"], "command": {"type": kind}}
        return self.submit(game, body)

    def resign(self, game):
        return ok(self.says(game, "resign"))

    def page(self, path):
        """A page, as this player's browser would get it."""
        browser = self.app.test_client()
        if self.token:
            signer = self.app.session_interface.get_signing_serializer(self.app)
            name = self.app.config["SESSION_COOKIE_NAME"]
            browser.set_cookie(name, signer.dumps({"token": self.token}))
        return browser.get(path)


def ok(response):
    """The JSON of a success."""
    assert response.status_code < 300, response.text
    return response.json


def refusal(response):
    """The status and code of an error."""
    return response.status_code, response.json.get("code")


def as_far_as(then, now):
    """`now`, without the fields that the API has gained since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


def to_move(game, *players):
    """Which of these players the game waits for. None if it waits for a bot, or for nobody."""
    waited = [game["seats"][seat]["player"] for seat in game["waiting_for"]]
    return next((each for each in players if each.id in [p["id"] for p in waited if p]), None)


def play(game, *players, moves=1):
    """Have whoever is waited for make a legal move, so many times."""
    for _ in range(moves):
        game = to_move(game, *players).move(game)
    return game


def play_to_the_end(game, *players, work=None):
    """With bots at the table, pass the `work` fixture."""
    for _ in range(MOST_MOVES):
        if game["status"] != "active":
            return game
        if player := to_move(game, *players):
            game = player.move(game)
        else:
            work()
            game = players[0].read(game)
    raise AssertionError("The game never ends.")
