"""A client made from the OpenAPI document plays both games, and runs a tournament."""

import subprocess
import sys
from importlib import import_module
from io import BytesIO

import httpx
import pytest

from tests.support.remote import eventually
from tests.support.server import serving


@pytest.fixture
def generated(tmp_path):
    """A function that calls an operation by its tag and id, and the module of the models."""
    with serving(tmp_path / "data") as server, pytest.MonkeyPatch.context() as patch:
        document = httpx.get(f"{server.url}/api/v1/openapi.json", trust_env=False)
        (tmp_path / "openapi.json").write_bytes(document.content)
        (tmp_path / "config.json").write_text('{"post_hooks": []}')
        flags = "--path openapi.json --config config.json --meta none --output-path club_client"
        generate = [sys.executable, "-m", "openapi_python_client", "generate", *flags.split()]
        said = subprocess.run(generate, cwd=tmp_path, check=True, capture_output=True, text=True)
        assert "will not be generated" not in said.stdout + said.stderr
        patch.syspath_prepend(tmp_path)
        package, models = import_module("club_client"), import_module("club_client.models")
        client = package.Client(server.url, httpx_args={"trust_env": False})

        def call(operation, *path, **more):
            answer = import_module(f"club_client.api.{operation}").sync(
                *path, client=client, **more
            )
            assert not isinstance(answer, models.Problem), answer
            return answer

        token = call("players.sign_up", body=models.NewPlayer(name="Generated")).token
        client = package.AuthenticatedClient(server.url, token, httpx_args={"trust_env": False})
        yield call, models


def test_it_plays_each_game_to_its_end_and_imports_a_roster(generated):
    """This is one test, since several would each generate a client in their own process."""
    plays_to_the_end(generated, "spokes", seats=2, view="SpokesState", choice=0)
    plays_to_the_end(generated, "kanno", seats=3, view="KannoState", choice=-1)
    imports_a_roster(generated)


def plays_to_the_end(generated, name, seats, view, choice):
    call, models = generated
    bots = [models.NewGameBotsItem.EASY] * (seats - 1)
    game = call(
        "games.create_game", body=models.NewGame(models.NewGameGame(name), seats=seats, bots=bots)
    )

    def ready():
        nonlocal game
        game = call("watching.show_game", game.id)
        return game.your_turn or game.result

    eventually(ready)
    while not game.result:
        assert type(game.position).__name__ == view
        command = call("watching.list_choices", game.id).choices[choice].command
        assert type(command).__name__ in ("PlaceBike", "TakeTurn", "Pass")
        call("games.send_commands", game.id, body=models.Commands(game.version, command))
        eventually(ready)

    assert isinstance(game.result, models.Result)
    assert (len(game.result.places), min(game.result.places)) == (seats, 1)
    assert game.seats[0].player.name == "Generated"


def imports_a_roster(generated):
    call, models = generated
    terms = {"name": "Cup", "game": "kanno", "play": "in_person", "format": {"type": "knockout"}}
    cup = call("tournaments.create_tournament", body=models.NewTournament.from_dict(terms))
    roster = import_module("club_client.types").File(BytesIO("name\nAiko\n千恵\n".encode()))
    entered = call("spreadsheets.import_roster", cup.id, body=roster)
    assert [each.name for each in entered.entrants] == ["Aiko", "千恵"]
