"""Make the schemas that check a game's options and commands."""

from functools import cache
from typing import Any

from marshmallow import Schema

from domain.declarations import command_schemas
from domain.events import Json
from domain.kit.game import AnyGame
from domain.kit.parts import Option, Setting
from domain.schemas import load, one_of, text, whole


@cache
def commands_of(rules: AnyGame) -> dict[str, Schema]:
    prefix = _in_camel_case(rules.name) if rules.schema_prefix is None else rules.schema_prefix
    return command_schemas(*rules.commands, prefix=prefix)


@cache
def options_of(rules: AnyGame) -> Schema:
    fields: Json = {}
    if rules.workshop:
        latest = {"description": "The latest revision is the default."}
        fields["board"] = text(metadata={"description": "An id from `GET /boards`."})
        fields["board_revision"] = whole(1, metadata=latest)
    fields["mode"] = one_of(rules.modes, load_default=next(iter(rules.modes)))
    fields |= {name: _field(option) for name, option in rules.options.items()}
    name = (
        _in_camel_case(rules.name)
        if len(fields) > 1 or rules.modes.keys() != {"standard"}
        else "Plain"
    )
    return Schema.from_dict(fields, name=f"{name}OptionsSchema")()


def board_options(rules: AnyGame) -> set[str]:
    """Return the options that choose a built-in board. A player's board takes their place."""
    built_in = rules.workshop.built_in.values() if rules.workshop else ()
    return {name for board in built_in for name in board.options}


def usual_terrain(rules: AnyGame, options: Json) -> Json:
    return rules.workshop.terrain(rules.as_stored(options)) if rules.workshop else {}


def usual_setting(rules: AnyGame) -> Setting:
    options = load(options_of(rules), {}, "options")
    return Setting(rules.modes[options["mode"]].seats[0], options, usual_terrain(rules, options))


def _field(option: Option) -> Any:
    if isinstance(values := option.values, range):
        return whole(values[0], values[-1], load_default=option.default)
    return one_of(values, load_default=option.default)


def _in_camel_case(name: str) -> str:
    return name.title().replace("_", "")
