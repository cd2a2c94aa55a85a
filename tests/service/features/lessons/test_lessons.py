import json

import pytest

from domain.catalogue import GAMES
from projections.language import LANGUAGES

LESSONS = [
    pytest.param(f"/api/v1/lessons/{name}/{lesson.id}", lesson, id=f"{name}-{lesson.id}")
    for name, rules in GAMES.items()
    for lesson in rules.lessons
]


@pytest.fixture
def stranger(app):
    return app.test_client()


@pytest.mark.parametrize(("path", "lesson"), LESSONS)
def test_a_lesson_is_solved_with_no_account_and_nothing_is_stored(stranger, redis, path, lesson):
    before = set(redis.keys())
    answer = stranger.post(f"{path}/attempts", json={"commands": lesson.solution}).json
    assert (answer["solved"], answer["verdict"]) == (True, lesson.praise["en"])
    assert set(redis.keys()) == before


@pytest.mark.parametrize(("path", "lesson"), LESSONS)
def test_most_moves_fail_a_lesson_and_are_told_why(stranger, path, lesson):
    moves = [each["command"] for each in stranger.get(path).json["choices"]]
    answers = [stranger.post(f"{path}/attempts", json={"commands": [move]}).json for move in moves]
    failed = [each["verdict"] for each in answers if not each["solved"]]
    assert len(failed) > len(moves) / 2
    assert set(failed) <= {check.otherwise["en"] for check in lesson.checks}


@pytest.mark.parametrize(("path", "lesson"), LESSONS)
def test_a_lesson_is_written_in_every_language(path, lesson):
    texts = [lesson.title, lesson.teaching, lesson.task, lesson.praise]
    for text in (*texts, *(check.otherwise for check in lesson.checks)):
        assert text.keys() == LANGUAGES.keys()


def test_the_real_rules_refuse_an_illegal_attempt(stranger):
    march = {"type": "march", "units": ["kusunoki"], "to": "sobu"}
    answer = stranger.post("/api/v1/lessons/kanno/march/attempts", json={"commands": [march]})
    assert (answer.status_code, answer.json["code"]) == (422, "not_adjacent")


def test_lessons_are_listed_in_order_and_unknown_ones_are_not_found(stranger):
    listed = stranger.get("/api/v1/lessons?game=kanno").json["lessons"]
    assert [each["id"] for each in listed] == [
        "march",
        "pinning",
        "battle",
        "numbers",
        "control",
        "tie",
        "retreat",
    ]
    for path in ("/api/v1/lessons/chess/wheel", "/learn/chess", "/learn/spokes/march"):
        assert stranger.get(path).status_code == 404


@pytest.mark.parametrize("commands", ["", "{", "[1]", json.dumps([{"type": "dance"}]), "[" * 3000])
def test_the_page_of_an_attempt_refuses_nonsense(stranger, commands):
    answer = stranger.get("/learn/spokes/wheel/outcome", query_string={"commands": commands})
    assert answer.status_code == 400


@pytest.mark.parametrize("kind", ["resign", "request_takeback", "reclaim"])
def test_a_command_that_is_no_move_solves_nothing(stranger, kind):
    commands = [{"type": kind}]
    answer = stranger.post("/api/v1/lessons/spokes/finish/attempts", json={"commands": commands})
    assert (answer.status_code, answer.json["field"]) == (400, "commands.0.type")
