"""Damaged records and rosters are refused, or else are sound. FUZZ_EXAMPLES=50 tries more."""

import json
import os
from pathlib import Path

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from domain.messages import Refusal
from projections.language import LANGUAGES, localize
from tests.service.features.tournaments.test_rosters import read_roster

EXAMPLES, SEED = int(os.environ.get("FUZZ_EXAMPLES", "4")), int(os.environ.get("FUZZ_SEED", "1"))
RECORDS = sorted((Path(__file__).parents[3] / "records").glob("*.json"))
ODD = [
    *(None, True, False, 0, 1, -1, 2, 7, 99, 2**31, 2**63, 10**30, 0.5, 1e308),
    *("", "x", "<b>{0}%s", "\0", "\ud800", "あ" * 300, "0001-01-01T00:00:00+23:59"),
    *([], [[]], [None], [0, 0], ["x"], {}, {"x": {}}, {"type": []}),
]
ROSTER_PIECES = [
    *("name", "seed", "club", "名前", "姓", "Player", "total", "sep=;", "Aiko", "足利", "=1+1"),
    *(",", ";", "\t", '"', "'", "\n", "\r", "\r\n", "\0", "\ufeff", " ", "1", "²", "9" * 5000),
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp932", "euc-jp", "cp1252"]
NO_ENCODINGS = ["hex", "idna", "utf-7", "unicode_escape", "undefined", "punycode", "\0", ""]


def fuzzing(times):
    chosen = settings(
        max_examples=times * EXAMPLES,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: seed(SEED)(chosen(test))


def places(node):
    """Every (container, key) in a JSON value."""
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from places(node[key])


def damage_structure(record, random):
    """Mostly in one event's data, and with the record ending there: that is likeliest to get in."""
    events = record["events"]
    del events[random.randint(1, random.choice([12, 40, len(events)])) :]
    record["last_version"] = len(events)
    starts = [n for n, event in enumerate(events) if "cause" in event and n]
    if starts and random.random() < 0.9:
        del events[starts[-1] :]
        record["last_version"] = len(events)
    terms = dict(events[0]["data"])
    part = random.choice([record, events[0], random.choice(events), events[-1], terms, terms])
    found = [(terms, key) for key in terms] if part is terms else list(places(part))
    node, key = random.choice(found)
    match random.randrange(6):
        case 0:
            del node[key]
        case 1 if isinstance(node, list):
            node.insert(random.randrange(len(node)), node[key])
        case 2:
            other, its_key = random.choice(found)
            node[key] = json.loads(json.dumps(other[its_key]))
        case _:
            node[key] = random.choice(ODD)
    if part is terms:
        events[0]["data"] = terms
    return json.dumps(record).encode()


def damage_bytes(file, random):
    at = random.randrange(len(file) + 1)
    put = random.choice([b"", random.randbytes(2), b"9" * 400, b"[" * 2000, b'"', b"\\u", b"-"])
    return file[:at] + put + file[random.choice([at, at + 1, at + 50, len(file)]) :]


def read_routes(app, game):
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods and "/games/<game>" in rule.rule and "stream" not in rule.rule:
            version = str(game["version"])
            path = rule.rule.replace("<game>", game["id"]).replace("<int:version>", version)
            yield f"{path}?versions=1,{version}&lang={'ja' if game['version'] % 2 else 'en'}"


def test_a_damaged_record_is_refused_or_shows_everywhere(app, aiko):
    browser, outcomes = app.test_client(), set()
    app.config["PROPAGATE_EXCEPTIONS"] = True

    @fuzzing(20)
    @given(st.randoms(use_true_random=True))
    def take_in(random):
        file, in_bytes = random.choice(RECORDS).read_bytes(), random.random() < 0.2
        damaged = (
            damage_bytes(file, random) if in_bytes else damage_structure(json.loads(file), random)
        )
        answer = aiko.post("/games/import", data=damaged)
        outcomes.add(answer.status_code)
        if answer.status_code != 201:
            assert answer.json["code"] == "invalid_record"
            return
        for route in read_routes(app, answer.json):
            shown = browser.get(route, headers={"Authorization": f"Bearer {aiko.token}"})
            assert shown.status_code < 500, route
        aiko.post(f"/games/{answer.json['id']}/fork", {})

    take_in()
    assert outcomes == {201, 422}


@fuzzing(75)
@given(
    header=st.sampled_from(["", "name\n", "name,seed,club\r\n", "名前\tシード\n"]),
    pieces=st.lists(st.sampled_from(ROSTER_PIECES) | st.text(max_size=4), max_size=20),
    saved_as=st.sampled_from(ENCODINGS),
    said=st.none() | st.sampled_from(ENCODINGS + NO_ENCODINGS),
    random=st.randoms(use_true_random=True),
)
def test_a_damaged_roster_is_read_or_refused(header, pieces, saved_as, said, random):
    file = (header + "".join(pieces)).encode(saved_as, "replace")
    try:
        people = read_roster(damage_bytes(file, random) if random.random() < 0.3 else file, said)
    except Refusal as refusal:
        shown = [localize(refusal.reason, language) for language in LANGUAGES]
    else:
        shown = [person["name"] for person in people]
    assert shown
    assert all(text.encode() for text in shown)
