"""Every route of the API, tried by nobody, a stranger, a player and an admin.

The admin hosts the private games, runs the tournaments and moderates. The player has a seat in
each, and is an entrant. The stranger has only an account. All find the store as it first was.
Each route is also tried with tokens of one scope each.
"""

import json
import re
from pathlib import Path
from string import Template

from domain.catalogue import GAMES
from service.features.accounts.commands import AccountCommands
from service.features.accounts.sign_ins import SignInCommands
from service.http.scopes import SCOPES
from tests.support.boards import make_board, ring
from tests.support.client import ok, play, to_move
from tests.support.contract import documented_path
from tests.support.saved import saved
from tests.support.tournaments import SWISS, Event

RECORD = Path(__file__).parents[3] / "records" / "spokes-solo.json"
NO_SCOPE = 403, "insufficient_scope"
ROLES = ("nobody", "stranger", "player", "admin")
# Route, the initials of the scopes that will do, the statuses for ROLES, and then NAME=OTHER to
# fill a blank with something else, or a body.
# With a scope in capitals, an admin's token gets only what the player would.
# Routes that need mail get 422 here, since none is set up.
TABLE = """
GET    /openapi.json                     rpoa 200 200 200 200
POST   /players                          rpoa 201 201 201 201 {"name": "Newcomer"}
GET    /players?name=Ben                 rpoa 200 200 200 200
GET    /players/{player}                 rpoa 200 200 200 200
GET    /players/{player}/games           rp-- 200 200 200 200
GET    /players/{player}/ratings         rpoa 200 200 200 200
GET    /players/{player}/results         rp-- 200 200 200 200
GET    /ratings/{game}                   rpoa 200 200 200 200 game=kind
POST   /sign-ins                         rpoa 201 201 201 201 {"name":"Ben","password":"sesame 12"}
POST   /sign-ins/reset                   rpoa 201 201 201 201 {"key":"$reset","password":"changed!"}
POST   /sign-ins/link                    rpoa 201 201 201 201 {"key": "$link"}
POST   /sign-ins/oidc                    rpoa 403 403 403 403
POST   /players/oidc                     rpoa 403 403 403 403 {"name": "Member"}
POST   /me/oidc                          ---a 401 403 403 403
DELETE /me/oidc                          ---a 401 422 403 422
DELETE /sign-ins/current                 rpoa 401 204 204 204
POST   /password-resets                  rpoa 422 422 422 422 {"name": "Ben"}
POST   /mail-verifications               rpoa 422 422 422 422 {"token": "made-up"}
POST   /unsubscriptions                  rpoa 422 422 422 422 {"token": "made-up"}
GET    /me                               rpoa 401 200 200 200
DELETE /me                               ---a 401 204 204 204
PATCH  /me                               ---a 401 200 200 200 {"name": "Renamed"}
POST   /me/device-links                  ---a 401 201 201 201
GET    /me/stream                        rp-- 401 200 200 200
GET    /me/challenges                    rp-- 401 200 200 200
GET    /me/opponents                     rp-- 401 200 200 200
GET    /me/blocks                        rp-- 401 200 200 200
GET    /me/push                          ---a 401 200 200 200
PUT    /me/blocks/{other}                -p-a 401 204 204 204
DELETE /me/blocks/{other}                -p-a 401 204 204 204
PUT    /me/push                          ---a 401 400 400 400 {"endpoint": "nowhere"}
DELETE /me/push                          ---a 401 204 204 204
GET    /me/games                         rp-- 401 200 200 200
GET    /me/turns                         rp-- 401 200 200 200
GET    /me/tournaments                   rpo- 401 200 200 200
GET    /me/export                        ---a 401 200 200 200
PUT    /me/password                      ---a 401 204 403 204 {"password": "changed!"}
GET    /me/tokens                        ---a 401 200 200 200
POST   /me/tokens                        ---a 401 201 201 201 {"name": "a", "scopes": ["account"]}
DELETE /me/tokens/{token_id}             ---a 401 404 204 404
GET    /me/mutes                         rp-- 401 200 200 200
PUT    /me/mutes/{other}                 -p-- 401 204 204 204
DELETE /me/mutes/{other}                 -p-- 401 204 204 204
GET    /me/holidays                      rp-- 401 200 200 200
POST   /me/holidays                      -p-- 401 201 201 201 {"days": 1}
DELETE /me/holidays/{holiday}            -p-- 401 404 200 404
GET    /me/notices                       ---a 401 200 200 200
PATCH  /me/notices                       ---a 401 200 200 200 {"language": "ja"}
POST   /me/notices/test                  ---a 401 422 422 422
POST   /me/notices/verification          ---a 401 422 422 422
GET    /games                            rp-- 200 200 200 200
GET    /archive                          rp-- 200 200 200 200
GET    /archive/records                  rp-- 200 200 200 200
GET    /boards                           rp-- 200 200 200 200
POST   /boards                           -p-- 401 201 201 201 $board
POST   /boards/import?name=Ring          -p-- 401 201 201 201 $track
POST   /boards/check                     -p-- 401 200 200 200 {"game": "spokes", "data": {}}
GET    /boards/schema.json               rp-- 200 200 200 200
GET    /boards/{board}                   rp-- 404 404 404 200
GET    /boards/{board}                   rp-- 200 200 200 200 board=listed
GET    /boards/{board}/file              rp-- 404 404 404 200
GET    /boards/{board}/picture.svg       rp-- 404 404 404 200
PUT    /boards/{board}                   -p-- 401 404 404 200 {"name": "Renamed"}
PUT    /boards/{board}                   -p-- 401 403 403 200 board=listed {"name": "Renamed"}
DELETE /boards/{board}                   -p-- 401 403 403 204 board=listed
POST   /boards/{board}/trials            -p-- 401 404 404 202
POST   /boards/{board}/trials            -p-- 401 202 202 202 board=listed
GET    /me/trials                        rp-- 401 200 200 200
GET    /trials/{trial}                   rp-- 404 404 404 200
GET    /trials/{trial}/heat.svg          rp-- 404 404 404 200
POST   /trials/{trial}/sample            -p-- 401 404 404 201
DELETE /trials/{trial}                   -p-- 401 404 404 204
DELETE /trials/{trial}                   -p-- 401 403 403 204 trial=seen
GET    /stats/{game}                     rpoa 200 200 200 200 game=kind
GET    /lessons                          rpoa 200 200 200 200
GET    /lessons/{name}/{lesson}          rpoa 200 200 200 200 name=kind
POST   /lessons/{name}/{lesson}/attempts rpoa 200 200 200 200 name=kind $attempt
GET    /daily                            rp-- 200 200 200 200
POST   /daily                            -p-- 401 200 200 200
POST   /games                            -p-- 401 201 201 201 {"game": "spokes"}
POST   /games/import                     -p-- 401 201 201 201 $record
POST   /games/{game}/join                -p-- 401 404 200 200 game=open
POST   /games/{game}/bots                -p-- 401 404 403 200 game=open
POST   /games/{game}/leave               -p-- 401 404 200 200 game=open
POST   /games/{game}/decline             -p-- 401 404 403 403 game=open
POST   /games/{game}/challenges          -p-- 401 404 403 200 game=open {"name": "Dai"}
DELETE /games/{game}/challenges/{player} -p-- 401 404 403 200 game=open player=other
DELETE /games/{game}                     -p-- 401 404 403 403
POST   /games/{game}/cancel              -p-- 401 404 403 200 game=open
POST   /games/{game}/commands            -p-- 401 404 200 200 $resign
POST   /games/{game}/commands            -p-- 401 403 200 200 game=public $resign_public
POST   /games/{game}/preview             -p-- 401 404 200 200 $resign
GET    /games/{game}/webhook             -p-- 401 404 403 200
PUT    /games/{game}/webhook             -p-- 401 404 403 400 {"url": "nowhere"}
DELETE /games/{game}/webhook             -p-- 401 404 403 204
POST   /games/{game}/rematch             -p-- 401 404 200 200 game=over
POST   /games/{game}/fork                -p-- 401 404 201 201
GET    /games/{game}                     rp-- 404 404 200 200
GET    /games/{game}                     rp-- 200 200 200 200 game=public
GET    /games/{game}/events              rp-- 404 404 200 200
GET    /games/{game}/stream              rp-- 404 404 200 200
GET    /games/{game}/history             rp-- 404 404 200 200
GET    /games/{game}/positions/{version} rp-- 404 404 200 200
GET    /games/{game}/board.svg           rp-- 404 404 200 200
GET    /games/{game}/board.png           rp-- 404 404 200 200
GET    /games/{game}/chart.svg           rp-- 404 404 200 200
GET    /games/{game}/timeline            rp-- 404 404 200 200
GET    /games/{game}/terrain             rp-- 404 404 200 200
GET    /games/{game}/choices             rp-- 404 404 200 200
GET    /games/{game}/export              rp-- 404 404 200 200
GET    /games/{game}/hint                -p-- 401 404 404 200 game=solo
POST   /games/{game}/hint                -p-- 401 404 404 422 game=solo $draft
GET    /games/{game}/hint.svg            -p-- 401 404 404 200 game=solo
GET    /games/{game}/review              rp-- 404 404 200 200 game=over
GET    /games/{game}/review/{version}/better.svg rp-- 404 404 200 200 game=over version=marked
POST   /games/{game}/lines               rp-- 404 404 200 200 game=over $line
GET    /studies                          rp-- 401 200 200 200
POST   /studies                          -p-- 401 404 201 201 $study
GET    /studies/{study}                  rp-- 404 404 404 200
GET    /studies/{study}                  rp-- 404 404 200 200 study=shared
GET    /studies/{study}/export           rp-- 404 404 200 200 study=shared
PATCH  /studies/{study}                  -p-- 401 404 403 200 study=shared {"name": "Renamed"}
DELETE /studies/{study}                  -p-- 401 404 403 204 study=shared
POST   /studies/{study}/comments         -p-- 401 404 403 201 study=shared $comment
POST   /studies/{study}/variations       -p-- 401 404 403 201 study=shared $line
PATCH  /studies/{study}/notes/{note}     -p-- 401 404 403 204 study=shared {"text": "Bold"}
DELETE /studies/{study}/notes/{note}     -p-- 401 404 403 204 study=shared
GET    /games/{game}/chat                rp-- 404 404 200 200
POST   /games/{game}/chat                -p-- 401 404 201 201 {"text": "Hello"}
POST   /games/{game}/chat                -p-- 401 403 201 201 game=public {"text": "Hello"}
PUT    /games/{game}/draft               -p-- 401 404 200 200 $draft
GET    /games/{game}/draft               -p-- 401 404 200 404
DELETE /games/{game}/draft               -p-- 401 204 204 204
GET    /tournaments                      rpo- 200 200 200 200
POST   /tournaments                      --o- 401 201 201 201 $terms
GET    T                                 rpo- 200 200 200 200
PATCH  T                                 --o- 401 403 403 200 {"name": "Renamed"}
POST   T/finish                          --o- 401 403 403 200 tournament=unstarted
POST   T/admins                          --o- 401 403 403 200 {"name": "Ben"}
DELETE T/admins/{admin}                  --o- 401 403 403 200
GET    T/standings                       rpo- 200 200 200 200
GET    T/standings.csv                   rpo- 200 200 200 200
GET    T/audit                           rpo- 200 200 200 200
GET    T/stream                          rpo- 200 200 200 200
GET    T/entrants                        rpo- 200 200 200 200
GET    T/entrants.csv                    rpo- 200 200 200 200
POST   T/entrants                        -Po- 401 403 403 201 tournament=unstarted {"name": "Rider"}
POST   T/entrants/import                 --o- 401 403 403 200 tournament=unstarted $roster
PATCH  T/entrants/{entrant}              --o- 401 403 403 200 {"club": "Kyoto"}
POST   T/entrants/{entrant}/check-in     -po- 401 403 200 200
POST   T/entrants/{entrant}/drop         -po- 401 403 200 200
POST   T/entrants/{entrant}/disqualify   --o- 401 403 403 200 {"reason": "Late"}
POST   T/entrants/{entrant}/admit        --o- 401 403 403 200
POST   T/entrants/{entrant}/substitute   --o- 401 403 403 200 {"name": "Chie"}
PUT    T/apart                           --o- 401 403 403 200 {"pairs": []}
GET    T/rounds                          rpo- 200 200 200 200
POST   T/rounds                          --o- 401 403 403 200 {"number": 1}
GET    T/rounds/{number}                 rpo- 200 200 200 200
GET    T/rounds/{number}                 RPo- 404 404 404 200 tournament=drafted
DELETE T/rounds/{number}                 --o- 401 403 403 204 tournament=drafted
DELETE T/rounds/{number}                 --o- 401 403 403 204 {"reason": "Too early"}
PUT    T/rounds/{number}/seats           --o- 401 403 403 200 tournament=drafted $seats
POST   T/rounds/{number}/publish         --o- 401 403 403 200 tournament=drafted
PUT    T/rounds/{number}/tables/{table}/result --o- 401 403 403 200 $result
POST   T/clocks                          --o- 401 403 403 200 {"extend": 60}
DELETE T                                 --o- 401 403 403 204 tournament=unstarted
POST   T/seeding                         --o- 401 403 403 200 tournament=drafted {"by": "random"}
POST   T/messages                        --o- 401 403 403 201 {"text": "Doors open at six"}
GET    T/messages                        -po- 401 403 200 200
GET    T/results.csv                     rpo- 404 404 200 200 tournament=hall
GET    T/records                         rpo- 404 404 200 200 tournament=hall
GET    T/webhook                         --o- 401 403 403 200
PUT    T/webhook                         --o- 401 403 403 400 {"url": "nowhere"}
DELETE T/webhook                         --o- 401 403 403 204
GET    T                                 rpo- 404 404 200 200 tournament=hall
GET    T/standings                       rpo- 404 404 200 200 tournament=hall
GET    T/standings.csv                   rpo- 404 404 200 200 tournament=hall
GET    T/audit                           rpo- 404 404 200 200 tournament=hall
GET    T/stream                          rpo- 404 404 200 200 tournament=hall
GET    T/entrants                        rpo- 404 404 200 200 tournament=hall
GET    T/entrants.csv                    rpo- 404 404 200 200 tournament=hall
GET    T/rounds                          rpo- 404 404 200 200 tournament=hall
GET    T/rounds/{number}                 rpo- 404 404 200 200 tournament=hall
GET    T/calendar.ics                    rpo- 404 404 200 200 tournament=hall
PATCH  T                                 --o- 401 404 403 200 tournament=hall {"name": "Renamed"}
POST   T/entrants                        -Po- 401 404 422 201 tournament=hall
POST   T/entrants/import/preview         --o- 401 403 403 200 $roster
POST   T/entrants/{entrant}/confirm      -p-- 401 403 200 403
POST   T/entrants/{entrant}/claim        -p-- 401 404 422 200 tournament=hall entrant=rider
DELETE T/entrants/{entrant}/claim        --o- 401 404 403 200 tournament=hall entrant=rider
GET    T/claims                          --o- 401 403 403 200
POST   T/claims/{player}/approve         --o- 401 403 403 204 tournament=drafted
DELETE T/claims/{player}                 --o- 401 403 403 204 tournament=drafted
GET    T/rounds/{number}/slips           --o- 401 404 403 200 tournament=hall
POST   T/rounds/{number}/tables/{table}/reports -p-- 401 404 200 403 tournament=hall $report
GET    /seasons                          rpo- 200 200 200 200
POST   /seasons                          --o- 401 201 201 201 $season
GET    S                                 rpo- 200 200 200 200
PATCH  S                                 --o- 401 403 403 200 {"best_of": 2}
DELETE S                                 --o- 401 403 403 204
PUT    S/tournaments/{tournament}        --o- 401 403 403 200
DELETE S/tournaments/{tournament}        --o- 401 403 403 204
POST   S/admins                          --o- 401 403 403 204 {"name": "Ben"}
DELETE S/admins/{admin}                  --o- 401 403 403 204
POST   S/merges                          --o- 401 403 403 400 {"entries": ["unknown"]}
POST   S/splits                          --o- 401 403 403 400 {"entries": ["unknown"]}
GET    S/standings                       rpo- 200 200 200 200
GET    S/standings.csv                   rpo- 200 200 200 200
GET    S/audit                           rpo- 200 200 200 200
POST   /reports                          -p-- 401 201 201 201 $abuse
GET    M/reports                         --o- 401 403 403 200
DELETE M/reports/{report}                --o- 401 403 403 204 $why
GET    M/log                             --o- 401 403 403 200
GET    M/hidden                          --o- 401 403 403 200
GET    M/status                          --o- 401 403 403 200
PUT    M/bans/{player}                   --o- 401 403 403 204 $why
DELETE M/bans/{player}                   --o- 401 403 403 204 $why
PUT    M/names/{player}                  --o- 401 403 403 204 $why
PUT    M/hidden/games/{game}             --o- 401 403 403 204 $why
DELETE M/hidden/games/{game}             --o- 401 403 403 204 $why
PUT    M/hidden/tournaments/{tournament} --o- 401 403 403 204 $why
DELETE M/hidden/tournaments/{tournament} --o- 401 403 403 204 $why
PUT    M/hidden/seasons/{season}         --o- 401 403 403 204 $why
DELETE M/hidden/seasons/{season}         --o- 401 403 403 204 $why
PUT    M/hidden/boards/{board}           --o- 401 403 403 204 $why
DELETE M/hidden/boards/{board}           --o- 401 403 403 204 $why
PUT    M/hidden/studies/{study}          --o- 401 403 403 204 $why
DELETE M/hidden/studies/{study}          --o- 401 403 403 204 $why
DELETE M/studies/{study}                 --o- 401 403 403 204 $why
PUT    M/struck/games/{game}             --o- 401 403 403 204 $why
DELETE M/struck/games/{game}             --o- 401 403 403 204 $why
PUT    M/struck/tournaments/{tournament} --o- 401 403 403 204 $why
DELETE M/struck/tournaments/{tournament} --o- 401 403 403 204 $why
DELETE M/games/{game}/chat/{message}     --o- 401 403 403 204 $why
DELETE M/tournaments/{tournament}        --o- 401 403 403 204 $why
DELETE M/seasons/{season}                --o- 401 403 403 204 $why
DELETE M/boards/{board}                  --o- 401 403 403 204 $why
POST   M/invitations                     --o- 401 403 403 201
GET    M/invitations                     --o- 401 403 403 200
DELETE M/invitations/{invitation}        --o- 401 403 403 204
"""
ROWS = [
    line.replace(" T", " /tournaments/{tournament}", 1)
    .replace(" S", " /seasons/{season}", 1)
    .replace(" M", " /moderation", 1)
    .split(maxsplit=7)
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
    boards = [make_board(admin, visibility=each)["id"] for each in ("private", "public")]
    trials = [ok(admin.post(f"/boards/{each}/trials", {"games": 1}))["id"] for each in boards]
    work("views", "reviews", "trials")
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
    move = admin.read(over, "/review")["moves"][0]
    best = ok(admin.post(f"/games/{over['id']}/lines", {"version": move["before"]}))["best"]
    comment = {"version": move["before"], "text": "Bold"}
    study = {"game": over["id"], "name": "Ours", "comments": [comment]}
    shared = ok(admin.post("/studies", study | {"visibility": "link"}))
    lesson = GAMES[game["game"]].lessons[0]
    velodrome[AccountCommands].appoint_moderator(admin.id)
    abuse = {"player": other.id, "reason": "Rude"}
    blanks = {
        "report": ok(player.post("/reports", abuse))["id"],
        "message": ok(player.post(f"/games/{game['id']}/chat", {"text": "Hi"}))["id"],
        "invitation": ok(admin.post("/moderation/invitations"))["id"],
        "kind": game["game"],
        "game": game["id"],
        "public": public["id"],
        "over": over["id"],
        "open": admin.open_game(player, seats=4, **private)["id"],
        "solo": admin.open_game(hot_seat=True, **private)["id"],
        **dict(zip(("board", "listed", "trial", "seen"), boards + trials, strict=True)),
        "version": 1,
        "lesson": lesson.id,
        "marked": move["version"],
        "study": ok(admin.post("/studies", study))["id"],
        "shared": shared["id"],
        "note": shared["comments"][0]["id"],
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
        "line": {"version": move["before"], "commands": [best["command"]]},
        "study": study,
        "comment": comment,
        "abuse": abuse,
        "why": {"reason": "Rude"},
        "track": ring(),
        "board": {"game": "spokes", "name": "Ring", "data": ring()},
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
        "link": ok(other.post("/me/device-links"))["key"],
        "reset": velodrome[SignInCommands].reset_path(player.id).removeprefix("/reset/"),
    }


def test_each_route_lets_in_only_whom_it_should(
    velodrome, redis, clock, work, visitor, aiko, ben, sign_up, quick_passwords, no_lookups
):
    callers = visitor, sign_up("Chie"), ben, aiko
    blanks, bodies = set_the_scene(velodrome, aiko, ben, sign_up("Dai"), work)
    scoped = {who: {scope: who.scoped(scope) for scope in SCOPES} for who in (aiko, ben)}
    put_back = saved(redis, clock)

    def ask(who, method, address, body):
        """The status, and the code of a refusal."""
        headers = {"Authorization": f"Bearer {who.token}"} if who.token else {}
        send = who.app.test_client().open
        with send(f"/api/v1{address}", method=method, data=body, headers=headers) as answer:
            status = answer.status_code
            code = answer.json["code"] if status >= 400 else None
        if method != "GET" and status < 300:
            put_back()
        return status, code

    wrong = []
    for method, path, initials, *row in ROWS:
        swaps, body = re.fullmatch(r"((?:\w+=\w+ ?)*)(.*)", "".join(row[4:])).groups()
        swapped = {name: blanks[other] for name, other in re.findall(r"(\w+)=(\w+)", swaps)}
        request = method, path.format(**blanks | swapped), Template(body).substitute(bodies)
        statuses = [*map(int, row[:4])]
        for role, who, expected in zip(ROLES, callers, statuses, strict=True):
            if (got := ask(who, *request))[0] != expected:
                wrong.append(f"{method} {path} as {role}: {got}")
        # A player's part is tried by the player, so that no admin's right stands in for a scope.
        best = 2 if statuses[2] <= statuses[3] else 3
        for scope, who in scoped[callers[best]].items():
            got = ask(who, *request)
            expected = statuses[2 if scope[0].upper() in initials else best]
            if got[0] != expected if scope[0] in initials.lower() else got != NO_SCOPE:
                wrong.append(f"{method} {path} with {scope}: {got}")
    assert not wrong, "\n".join(wrong)
