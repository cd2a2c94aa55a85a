"""People who play on, whatever happens to the server.

They resign only on their own turn, so a bot's move or a timeout that goes missing leaves its game
waiting for ever, and fails the run.
"""

import time
from collections import Counter
from itertools import cycle
from threading import Event

from tests.faults.victim import PATIENCE_SECONDS, wait_for
from tests.support.games import FOR_THREE

SWISS = {"type": "swiss", "rounds": 2, "table_size": 3}
SHORT_CLOCK = {"initial": 2, "increment": 1, "cap": 2}
MOVES_AT_A_TOURNAMENT_TABLE = 12


class Club:
    def __init__(self, line, random):
        self._line, self._random = line, random
        self._people = [line.sign_up() for _ in range(6)]
        self.moderator, self.closing = line.sign_up(), Event()
        self.hidings, self.trials = Counter(), []
        self.abandoned = []  # the streams of games in which one timeout is due
        self.tables = {}  # a finished tournament's stream -> its tables' streams

    def pastimes(self):
        against_bots = [lambda game=game: self._play_bots(game) for game in FOR_THREE]
        return [*against_bots, self._walk_away, self._hold_tournaments, self._moderate, self._try]

    def _play_bots(self, name):
        me = self._people[0]
        for clock in self._until_closing([None, SHORT_CLOCK]):
            terms = {"game": name, "seats": 3, "bots": ["easy", "easy"], "clock": clock}
            self._play(self._line.post(me, "/games", terms)["id"])

    def _walk_away(self):
        me = self._people[1]
        kinds = [(name, ending) for ending in ("forfeit", "bot") for name in FOR_THREE]
        for name, ending in self._until_closing(kinds):
            clock = SHORT_CLOCK | {"on_timeout": ending}
            terms = {"game": name, "seats": 3, "bots": ["easy", "easy"], "clock": clock}
            game = self._line.post(me, "/games", terms)["id"]
            self.abandoned.append(f"game:{game}")
            wait_for(f"a timeout in game {game}", lambda game=game: self._given_up(me, game))

    def _given_up(self, me, game):
        time.sleep(0.2)
        seen = self._line.get(f"/games/{game}")
        events = self._line.get(f"/games/{game}/events")["events"]
        seated = seen["status"] == "active" and not seen["seats"][0]["retired"]
        if seated and any(event["type"] == "seat_timed_out" for event in events):
            self._give(me, seen, {"type": "resign"})
        return seen["status"] == "finished"

    def _hold_tournaments(self):
        line, admin = self._line, self._people[2]
        for name in self._until_closing(FOR_THREE):
            terms = {"name": "Cup", "game": name, "play": "online", "format": SWISS}
            cup = line.post(admin, "/tournaments", terms | {"auto_rounds": True})["id"]
            path, games = f"/tournaments/{cup}", []
            for person in self._people:
                line.post(admin, f"{path}/entrants", {"player": person["id"]})
            line.post(admin, f"{path}/rounds", {"number": 1})
            for number in range(1, SWISS["rounds"] + 1):
                for table in self._once_there(f"{path}/rounds/{number}")["tables"]:
                    self._once_there(f"/games/{table['game']}")
                    self._play(table["game"], MOVES_AT_A_TOURNAMENT_TABLE)
                    games.append(f"game:{table['game']}")
            wait_for(f"the end of {path}", lambda p=path: line.get(p)["status"] == "finished")
            self.tables[f"tournament:{cup}"] = games

    def _moderate(self):
        """Each hiding unpacks a finished game, or comes between a worker and its packing."""
        line, me = self._line, self._people[3]
        for name in self._until_closing(FOR_THREE):
            game = line.post(me, "/games", {"game": name, "seats": 3, "bots": ["easy"] * 2})["id"]
            self._play(game, moves=2)
            for method in ("PUT", "DELETE") * 3:
                time.sleep(self._random.uniform(0, 2))
                line.send(
                    self.moderator, method, f"/moderation/hidden/games/{game}", {"reason": "-"}
                )
                self.hidings[f"game:{game}"] += 1

    def _try(self):
        line, me = self._line, self._people[4]
        for _ in self._until_closing([None]):
            terms = {"games": 6, "seed": 1}
            path = f"/trials/{line.send(me, 'POST', '/boards/classic/trials', terms)['id']}"
            wait_for(path, lambda path=path: line.get(path, me)["status"] == "done")
            self.trials.append(line.get(path, me)["report"])
            self.closing.wait(10)

    def _once_there(self, path):
        return wait_for(path, lambda: self._line.find(path))

    def _play(self, game, moves=1000):
        people = {person["id"]: person for person in self._people}
        version, moved_at = 0, time.monotonic()
        while (seen := self._line.get(f"/games/{game}"))["status"] != "finished":
            if seen["version"] != version:
                version, moved_at = seen["version"], time.monotonic()
            assert time.monotonic() < moved_at + PATIENCE_SECONDS, f"Game {game} is stuck."
            seats = [seen["seats"][number] for number in seen["waiting_for"]]
            waited = [seat["player"] for seat in seats if not seat["retired"]]
            if me := next((people[each["id"]] for each in waited if each), None):
                found = self._line.get(f"/games/{game}/choices", me)
                if moves <= 0 or self.closing.is_set():
                    self._give(me, seen, {"type": "resign"})
                elif found["choices"] and found["version"] == version:
                    self._give(me, seen, self._random.choice(found["choices"])["command"])
                    moves -= 1
            time.sleep(0.1)

    def _give(self, me, seen, command):
        body = {"expected_version": seen["version"], "command": command}
        self._line.post(me, f"/games/{seen['id']}/commands", body)

    def _until_closing(self, kinds):
        for kind in cycle(kinds):
            yield kind
            if self.closing.is_set():
                return
