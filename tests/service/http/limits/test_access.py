"""Every route of the API, tried by nobody, a stranger, a player and an admin.

The admin hosts the private games and runs the tournaments. The player has a seat in each, and is
an entrant. The stranger has only an account. All four find the store as it was before any of them.
"""

import json
import re
from pathlib import Path
from string import Template

from domain.catalogue import GAMES
from tests.support.client import ok, play, to_move
from tests.support.contract import documented_path
from tests.support.tournaments import SWISS, Event

RECORD = Path(__file__).parents[3] / "records" / "spokes-solo.json"
ROLES = ("nobody", "stranger", "player", "admin")
# Route, the statuses for ROLES, then NAME=OTHER to fill a blank with something else, or a body.
# Routes that need mail get 422 here, since none is set up.
TABLE = """
GET    /openapi.json                        200 200 200 200
POST   /players                             201 201 201 201 {"name": "Newcomer"}
GET    /players?name=Ben                    200 200 200 200
GET    /players/{player}                    200 200 200 200
GET    /players/{player}/games              200 200 200 200
GET    /players/{player}/ratings            200 200 200 200
GET    /ratings/{game}                      200 200 200 200 game=kind
POST   /sign-ins                            201 201 201 201 {"name": "Ben", "password": "sesame 12"}
POST   /sign-ins/reset                      201 201 201 201 {"key":"$reset","password":"changed!"}
DELETE /sign-ins/current                    401 204 204 204
POST   /password-resets                     422 422 422 422 {"name": "Ben"}
POST   /mail-verifications                  422 422 422 422 {"token": "made-up"}
POST   /unsubscriptions                     422 422 422 422 {"token": "made-up"}
GET    /me                                  401 200 200 200
DELETE /me                                  401 204 204 204
GET    /me/games                            401 200 200 200
GET    /me/turns                            401 200 200 200
GET    /me/tournaments                      401 200 200 200
GET    /me/export                           401 200 200 200
PUT    /me/password                         401 204 403 204 {"password": "changed!"}
GET    /me/tokens                           401 200 200 200
POST   /me/tokens                           401 201 201 201 {"name": "script"}
DELETE /me/tokens/{token_id}                401 404 204 404
GET    /me/mutes                            401 200 200 200
PUT    /me/mutes/{other}                    401 204 204 204
DELETE /me/mutes/{other}                    401 204 204 204
GET    /me/holidays                         401 200 200 200
POST   /me/holidays                         401 201 201 201 {"days": 1}
DELETE /me/holidays/{holiday}               401 404 200 404
GET    /me/notices                          401 200 200 200
PATCH  /me/notices                          401 200 200 200 {"language": "ja"}
POST   /me/notices/test                     401 422 422 422
POST   /me/notices/verification             401 422 422 422
GET    /games                               200 200 200 200
GET    /archive                             200 200 200 200
GET    /lessons                             200 200 200 200
GET    /lessons/{name}/{lesson}             200 200 200 200 name=kind
POST   /lessons/{name}/{lesson}/attempts    200 200 200 200 name=kind $attempt
GET    /daily                               200 200 200 200
POST   /daily                               401 200 200 200
POST   /games                               401 201 201 201 {"game": "spokes"}
POST   /games/import                        401 201 201 201 $record
POST   /games/{game}/join                   401 404 200 200 game=open
POST   /games/{game}/bots                   401 404 403 200 game=open
POST   /games/{game}/leave                  401 404 200 200 game=open
POST   /games/{game}/decline                401 404 403 403 game=open
DELETE /games/{game}                        401 404 403 403
POST   /games/{game}/cancel                 401 404 403 200 game=open
POST   /games/{game}/commands               401 404 200 200 $resign
POST   /games/{game}/commands               401 403 200 200 game=public $resign_public
POST   /games/{game}/preview                401 404 200 200 $resign
POST   /games/{game}/rematch                401 404 200 200 game=over
POST   /games/{game}/fork                   401 404 201 201
GET    /games/{game}                        404 404 200 200
GET    /games/{game}                        200 200 200 200 game=public
GET    /games/{game}/events                 404 404 200 200
GET    /games/{game}/stream                 404 404 200 200
GET    /games/{game}/history                404 404 200 200
GET    /games/{game}/positions/{version}    404 404 200 200
GET    /games/{game}/board.svg              404 404 200 200
GET    /games/{game}/board.png              404 404 200 200
GET    /games/{game}/chart.svg              404 404 200 200
GET    /games/{game}/timeline               404 404 200 200
GET    /games/{game}/terrain                404 404 200 200
GET    /games/{game}/choices                404 404 200 200
GET    /games/{game}/export                 404 404 200 200
GET    /games/{game}/hint                   401 404 404 200 game=solo
GET    /games/{game}/hint.svg               401 404 404 200 game=solo
GET    /games/{game}/review                 404 404 200 200 game=over
GET    /games/{game}/review/{version}/better.svg  404 404 200 200 game=over version=marked
GET    /games/{game}/chat                   404 404 200 200
POST   /games/{game}/chat                   401 404 201 201 {"text": "Hello"}
POST   /games/{game}/chat                   401 403 201 201 game=public {"text": "Hello"}
GET    /games/{game}/chat/stream            404 404 200 200
PUT    /games/{game}/draft                  401 404 200 200 $draft
GET    /games/{game}/draft                  401 404 200 404
DELETE /games/{game}/draft                  401 204 204 204
GET    /tournaments                         200 200 200 200
POST   /tournaments                         401 201 201 201 $terms
GET    T                                    200 200 200 200
PATCH  T                                    401 403 403 200 {"name": "Renamed"}
POST   T/finish                             401 403 403 200 tournament=unstarted
POST   T/admins                             401 403 403 200 {"name": "Ben"}
DELETE T/admins/{admin}                     401 403 403 200
GET    T/standings                          200 200 200 200
GET    T/standings.csv                      200 200 200 200
GET    T/audit                              200 200 200 200
GET    T/stream                             200 200 200 200
GET    T/entrants                           200 200 200 200
GET    T/entrants.csv                       200 200 200 200
POST   T/entrants                           401 403 403 201 tournament=unstarted {"name": "Rider"}
POST   T/entrants/import                    401 403 403 200 tournament=unstarted $roster
PATCH  T/entrants/{entrant}                 401 403 403 200 {"club": "Kyoto"}
POST   T/entrants/{entrant}/check-in        401 403 200 200
POST   T/entrants/{entrant}/drop            401 403 200 200
POST   T/entrants/{entrant}/disqualify      401 403 403 200 {"reason": "Late"}
POST   T/entrants/{entrant}/admit           401 403 403 200
POST   T/entrants/{entrant}/substitute      401 403 403 200 {"name": "Chie"}
PUT    T/apart                              401 403 403 200 {"pairs": []}
GET    T/rounds                             200 200 200 200
POST   T/rounds                             401 403 403 200 {"number": 1}
GET    T/rounds/{number}                    200 200 200 200
GET    T/rounds/{number}                    404 404 404 200 tournament=drafted
DELETE T/rounds/{number}                    401 403 403 204 tournament=drafted
DELETE T/rounds/{number}                    401 403 403 204 {"reason": "Too early"}
PUT    T/rounds/{number}/seats              401 403 403 200 tournament=drafted $seats
POST   T/rounds/{number}/publish            401 403 403 200 tournament=drafted
PUT    T/rounds/{number}/tables/{table}/result  401 403 403 200 $result
POST   T/clocks                             401 403 403 200 {"extend": 60}
GET    T/webhook                            401 403 403 200
PUT    T/webhook                            401 403 403 400 {"url": "nowhere"}
DELETE T/webhook                            401 403 403 204
GET    T                                    404 404 200 200 tournament=hall
GET    T/standings                          404 404 200 200 tournament=hall
GET    T/standings.csv                      404 404 200 200 tournament=hall
GET    T/audit                              404 404 200 200 tournament=hall
GET    T/stream                             404 404 200 200 tournament=hall
GET    T/entrants                           404 404 200 200 tournament=hall
GET    T/entrants.csv                       404 404 200 200 tournament=hall
GET    T/rounds                             404 404 200 200 tournament=hall
GET    T/rounds/{number}                    404 404 200 200 tournament=hall
GET    T/calendar.ics                       404 404 200 200 tournament=hall
PATCH  T                                    401 404 403 200 tournament=hall {"name": "Renamed"}
POST   T/entrants                           401 404 422 201 tournament=hall
POST   T/entrants/import/preview            401 403 403 200 $roster
POST   T/entrants/{entrant}/confirm         401 403 200 403
POST   T/entrants/{entrant}/claim           401 404 422 200 tournament=hall entrant=rider
GET    T/claims                             401 403 403 200
POST   T/claims/{player}/approve            401 403 403 204 tournament=drafted
DELETE T/claims/{player}                    401 403 403 204 tournament=drafted
GET    T/rounds/{number}/slips              401 404 403 200 tournament=hall
POST   T/rounds/{number}/tables/{table}/reports  401 404 200 403 tournament=hall $report
GET    /seasons                             200 200 200 200
POST   /seasons                             401 201 201 201 $season
GET    S                                    200 200 200 200
PATCH  S                                    401 403 403 200 {"best_of": 2}
DELETE S                                    401 403 403 204
PUT    S/tournaments/{tournament}           401 403 403 200
DELETE S/tournaments/{tournament}           401 403 403 204
POST   S/admins                             401 403 403 204 {"name": "Ben"}
DELETE S/admins/{admin}                     401 403 403 204
POST   S/merges                             401 403 403 400 {"entries": ["unknown"]}
POST   S/splits                             401 403 403 400 {"entries": ["unknown"]}
GET    S/standings                          200 200 200 200
GET    S/standings.csv                      200 200 200 200
GET    S/audit                              200 200 200 200
"""
ROWS = [
    line.replace(" T", " /tournaments/{tournament}", 1)
    .replace(" S", " /seasons/{season}", 1)
    .split(maxsplit=6)
    for line in TABLE.strip().splitlines()
]


def test_no_route_is_missing_from_the_table(app):
    served = {
        (method, documented_path(rule).removeprefix("/api/v1"))
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/v1/")
    }
    assert served == {(method, path.partition("?")[0]) for method, path, *_ in ROWS}


def set_the_scene(velodrome, admin, player, other, work):
    """What fills the table's blanks, and its bodies."""
    private, pairs = {"visibility": "private"}, SWISS | {"table_size": 2}
    over = player.resign(play(admin.open_game(player, **private), admin, player, moves=8))
    admin.read(over, "/review")
    work("views", "reviews")
    game, public = admin.open_game(player, **private), admin.open_game(player)
    draft = {"commands": [to_move(game, admin, player).legal_move(game)["command"]]}
    ok(player.put(f"/games/{game['id']}/draft", draft))
    ok(player.put("/me/password", {"password": "sesame 12"}))
    ok(other.post("/daily", {}))
    clock = {"initial": 600, "increment": 60, "cap": 600}
    cup = Event(admin, pairs, entrants=[player, admin], play="online", clock=clock)
    cup.draw(1)
    ok(cup.ask("POST", "/admins", {"player": other.id}))
    drafted = Event(admin, pairs, entrants=2)
    drafted.draw(1, publish=False)
    ok(drafted.ask("POST", f"/entrants/{drafted.ids[0]}/claim", by=player))
    terms = {"reporting": "players", "starts_at": "2030-06-01T00:00:00Z"}
    hall = Event(admin, pairs, entrants=[player], **private, **terms)
    hall.ids.append(hall.enter(name="Rider")["id"])
    hall.draw(1)
    season = {"name": "Year", "game": "spokes", "points": [3, 1]}
    holidays = ok(player.post("/me/holidays", {"days": 1, "start": "2030-06-01T00:00:00Z"}))
    seats = admin.read(over, "/review")["seats"]
    lesson = GAMES[game["game"]].lessons[0]
    blanks = {
        "kind": game["game"],
        "game": game["id"],
        "public": public["id"],
        "over": over["id"],
        "open": admin.open_game(player, seats=4, **private)["id"],
        "solo": admin.open_game(hot_seat=True, **private)["id"],
        "version": 1,
        "lesson": lesson.id,
        "marked": next(seat["miss"]["version"] for seat in seats if seat["miss"]),
        "tournament": cup.created["id"],
        "drafted": drafted.created["id"],
        "unstarted": Event(admin).created["id"],
        "hall": hall.created["id"],
        "rider": hall.ids[1],
        "season": ok(admin.post("/seasons", season))["id"],
        "entrant": cup.ids[0],
        "number": 1,
        "table": 1,
        "player": player.id,
        "other": other.id,
        "admin": other.id,
        "token_id": ok(player.post("/me/tokens", {"name": "bot"}))["id"],
        "holiday": holidays["holidays"][0]["id"],
    }
    resign = {"command": {"type": "resign"}}
    bodies = {
        "resign": resign | {"expected_version": game["version"]},
        "resign_public": resign | {"expected_version": public["version"]},
        "draft": draft,
        "season": season,
        "report": {"places": dict(zip(hall.ids, [1, 2], strict=True))},
        "attempt": {"commands": lesson.solution},
        "terms": {"name": "Cup", "game": "spokes", "format": SWISS},
        "seats": {"tables": [drafted.ids]},
        "result": {"places": dict(zip(cup.ids, [1, 2], strict=True)), "reason": "Stuck"},
    }
    return blanks, {name: json.dumps(body) for name, body in bodies.items()} | {
        "record": RECORD.read_text(),
        "roster": "name\nRider",
        "reset": velodrome.sign_ins.reset_path(player.id).removeprefix("/reset/"),
    }


def test_each_route_lets_in_only_whom_it_should(
    velodrome, redis, clock, work, visitor, aiko, ben, sign_up, quick_passwords, no_lookups
):
    callers = visitor, sign_up("Chie"), ben, aiko
    blanks, bodies = set_the_scene(velodrome, aiko, ben, sign_up("Dai"), work)
    saved = {key: redis.dump(key) for key in redis.scan_iter(count=1000)}

    def put_back():
        redis.flushall()
        pipe = redis.pipeline(transaction=False)
        for key, value in saved.items():
            pipe.restore(key, 0, value)
        pipe.execute()
        clock.advance(milliseconds=1)  # by which a cached stream is seen to have been replaced

    wrong = []
    for method, path, *row in ROWS:
        swaps, body = re.fullmatch(r"((?:\w+=\w+ ?)*)(.*)", "".join(row[4:])).groups()
        swapped = {name: blanks[other] for name, other in re.findall(r"(\w+)=(\w+)", swaps)}
        address, body = path.format(**blanks | swapped), Template(body).substitute(bodies)
        for role, who, expected in zip(ROLES, callers, map(int, row[:4]), strict=True):
            headers = {"Authorization": f"Bearer {who.token}"} if who.token else {}
            send = who.app.test_client().open
            with send(f"/api/v1{address}", method=method, data=body, headers=headers) as answer:
                if answer.status_code != expected:
                    said = answer.json["code"] if answer.status_code >= 400 else ""
                    wrong.append(f"{method} {path} as {role}: {answer.status_code} {said}")
            if method != "GET" and answer.status_code < 300:
                put_back()
    assert not wrong, "\n".join(wrong)
