"""Requests made up from the OpenAPI document get no 500, and no answer off its schema.

FUZZ_EXAMPLES=100 tries more for each route, and FUZZ_SEED=2 tries others.
"""

import os
from collections import Counter
from random import Random

import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.errors import FailureGroup
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from domain.catalogue import GAMES
from service.features.games.store import Tables

EXAMPLES, SEED = int(os.environ.get("FUZZ_EXAMPLES", "4")), int(os.environ.get("FUZZ_SEED", "1"))
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
SIGNS_OUT = ("DELETE /api/v1/me", "DELETE /api/v1/sign-ins/current")
fuzzing = settings(
    max_examples=EXAMPLES,
    phases=[Phase.generate],  # the world moves on with each request, so nothing can be shrunk
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def real_values(world, velodrome, random, label):
    """For the path and the body, so that a request gets past 404 and `stale_version`."""
    game, cup = random.choice(world.games)["id"], random.choice(world.tournaments)
    player, version = (
        random.choice(world.players).id,
        velodrome[Tables].load(game).version,
    )
    return {
        "game": random.choice(list(GAMES)) if "/ratings/" in label else game,
        "version": random.randint(1, version),
        "expected_version": version,
        "tournament": cup.created["id"],
        "entrant": random.choice(cup.ids),
        "number": random.randint(1, 2),
        "table": 1,
        "season": world.season["id"],
        "player": player,
        "other": player,
        "admin": random.choice(world.players[1:]).id,
    }


def test_no_request_gets_a_500_or_an_answer_off_the_document(app, velodrome, world, aiko, sign_up):
    document = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", app)
    document.config.generation.update(with_security_parameters=False)  # the token is ours
    operations = [each.ok() for each in document.get_all_operations()]
    statuses, faults = Counter(), {}

    def fuzz(operation):
        @seed(SEED)
        @fuzzing
        @given(
            st.one_of(*(operation.as_strategy(generation_mode=m) for m in GenerationMode)),
            st.integers(0, 2**32),
        )
        def send(case, salt):
            random = Random(f"{operation.label} {salt}")
            if random.random() < 0.85:
                real = real_values(world, velodrome, random, operation.label)
                for part in (case.path_parameters, case.body):
                    if isinstance(part, dict):
                        part.update({name: real[name] for name in part.keys() & real.keys()})
            who = sign_up(f"Guest {statuses.total()}") if operation.label in SIGNS_OUT else aiko
            response = case.call(headers={"Authorization": f"Bearer {who.token}"})
            statuses[response.status_code] += 1
            try:
                case.validate_response(response, checks=CHECKS)
            except FailureGroup as failure:
                faults.setdefault(operation.label, failure.message)

        send()

    # Ending a game or a tournament spoils it for other changes. Reads must show whatever got in.
    finite = [each for each in operations if not each.path.endswith("/stream")]
    reads = [each for each in finite if each.method == "get"]
    changes = [each for each in finite if each.method != "get"]
    last = ("/finish", "/drop", "/disqualify", "/cancel", "/leave")
    for operation in sorted(changes, key=lambda each: each.path.endswith(last)) + reads:
        fuzz(operation)

    print(statuses)
    assert not faults, "\n\n".join(f"{label}\n{fault}" for label, fault in faults.items())
    assert statuses[401] <= EXAMPLES, statuses  # wrong guesses at signing in
    assert statuses[200] + statuses[201] > statuses.total() / 5, statuses
    assert statuses[404] < statuses.total() / 3, statuses
