"""Players who are banned, erased or renamed, or delete a board, while the web server is killed."""

import secrets
import time
from contextlib import suppress

import httpx

from domain.table.commands import Join
from domain.table.compound import Open
from domain.table.seating import agree_terms
from service.features.accounts.queries import PlayerQueries
from service.features.boards.store import BoardStore
from service.features.games.commands import GameCommands
from service.features.games.store import Tables
from service.features.moderation.store import LOG, ModerationLog
from tests.faults.victim import wait_for
from tests.support.boards import ring

GAMES_EACH = 12


class Leavers:
    def __init__(self, victim, line, velodrome, moderator, threads):
        self._victim, self._line, self._velodrome = victim, line, velodrome
        self._moderator, self._threads, self._rounds = moderator, threads, []

    def leave(self, random):
        """Send all four requests at once, and kill the web server while it is answering them."""
        line = self._line
        wait_for("the server", lambda: line.find("/games"))
        banned, erased, renamed, other = (line.sign_up() for _ in range(4))
        games = [self._game(each, other) for each in (banned, erased) for _ in range(GAMES_EACH)]
        track = {"game": "spokes", "name": "Oval", "data": ring()}
        board = line.send(other, "POST", "/boards", track)["id"]
        requests = [
            (self._moderator, "PUT", f"/moderation/bans/{banned['id']}", {"reason": "-"}),
            (erased, "DELETE", "/me", None),
            (renamed, "PATCH", "/me", {"name": f"Rider {secrets.token_hex(4)}"}),
            (other, "DELETE", f"/boards/{board}", None),
        ]
        web = self._victim.processes("web")
        sending = [self._threads.submit(self._send, *each) for each in requests]
        time.sleep(random.uniform(0.01, 0.1))
        self._victim.kill(*web)
        for each in sending:
            each.result()
        self._rounds.append((banned["id"], erased["id"], renamed["name"], board, games))

    def left_behind(self):
        """Return whatever has not followed, for each time that players left."""
        return [[*self._remains(*each)] for each in self._rounds]

    def _remains(self, banned, erased, old_name, board, games):
        service = self._velodrome
        logged = (each.event.subject.player for each in service[ModerationLog].entries(LOG))
        checks = {
            "a ban is in no log": banned in logged,
            "a banned player can play": service[PlayerQueries].is_banned(banned),
            "an erased account has names": not service[PlayerQueries].name_histories([erased]),
            "an old name is held": self._line.http.post(
                "/players", json={"name": old_name}
            ).is_success,
            "a deleted board has data": service[BoardStore].names([board]) == [None],
            "a game goes on": all(service[Tables].load(each).result for each in games),
        }
        return (complaint for complaint, holds in checks.items() if not holds)

    def _game(self, *players):
        game, seated = secrets.token_hex(8), [Join(each["id"]) for each in players]
        self._velodrome[GameCommands].handle(game, Open(agree_terms("spokes", {}, 2), seated))
        return game

    def _send(self, *request):
        """A repeat of an erasure or a deletion that took effect is refused, and that will do."""
        with suppress(httpx.HTTPStatusError):
            self._line.send(*request)
