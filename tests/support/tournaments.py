"""An organiser's side of the API."""

from tests.support.client import ok

SWISS = {"type": "swiss", "rounds": 3, "table_size": 4}


class Event:
    def __init__(
        self, admin, format=SWISS, *, entrants=0, game="spokes", play="in_person", **terms
    ):
        terms = {"name": "Club cup", "game": game, "play": play, "format": format} | terms
        self.admin, self.created = admin, ok(admin.post("/tournaments", terms))
        self.path = f"/tournaments/{self.created['id']}"
        if isinstance(entrants, int):
            self.ids = [self.enter(name=f"Rider {n}")["id"] for n in range(1, entrants + 1)]
        else:
            self.ids = [self.enter(player=player.id)["id"] for player in entrants]

    def ask(self, method, part="", body=None, by=None, **options):
        return (by or self.admin).send(method, self.path + part, body, **options)

    def read(self, part=""):
        return ok(self.ask("GET", part))

    def enter(self, **person):
        return ok(self.ask("POST", "/entrants", person))

    def do(self, entrant, action, **body):
        return ok(self.ask("POST", f"/entrants/{entrant}/{action}", body))

    def draw(self, number, **more):
        return ok(self.ask("POST", "/rounds", {"number": number} | more))

    def report(self, round_, table, places, **more):
        entrants = round_["tables"][table - 1]["entrants"]
        body = {"places": dict(zip(entrants, places, strict=True))} | more
        return self.ask("PUT", f"/rounds/{round_['number']}/tables/{table}/result", body)

    def score(self, round_, table, scores, **more):
        entrants = round_["tables"][table - 1]["entrants"]
        body = {"scores": dict(zip(entrants, scores, strict=False))} | more
        return self.ask("PUT", f"/rounds/{round_['number']}/tables/{table}/result", body)

    def play(self, number):
        """A round in which the earlier entrant always beats the later."""
        round_ = self.draw(number)
        for table in round_["tables"]:
            order = sorted(table["entrants"], key=self.ids.index)
            ok(
                self.report(
                    round_, table["number"], [order.index(e) + 1 for e in table["entrants"]]
                )
            )
        return round_

    def standings(self):
        return {row["entrant"]: row for row in self.read("/standings")["standings"]}


def other_game(admin, format=SWISS, *, entrants=4, **terms):
    """An event of a game that has no rules here."""
    event = Event(admin, format, game="other", **{"game_name": "Catan"} | terms)
    event.ids = [event.enter(name=f"Guest {n}")["id"] for n in range(1, entrants + 1)]
    return event


def seated(round_):
    return [entrant for table in round_["tables"] for entrant in table["entrants"]]
