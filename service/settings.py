"""What a host can set. Each is also an environment variable: VELODROME_REDIS_URL and so on."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields

import msgspec

PREFIX = "VELODROME_"
_SWITCH = {"on": True, "off": False}


class CannotStart(Exception):
    """Something that the host must put right, said in one line."""


@dataclass(frozen=True)
class Settings:
    redis_url: str
    queue_url: str = ""
    public_url: str = ""
    rate_limits: bool = True

    @classmethod
    def from_environment(
        cls, environment: Mapping[str, str] = os.environ, **given: object
    ) -> "Settings":
        values: dict[str, object] = {}
        for field in fields(cls):
            name = PREFIX + field.name.upper()
            if value := environment.get(name):
                written = _SWITCH.get(value.lower(), value) if field.type is bool else value
                try:
                    values[field.name] = msgspec.convert(written, field.type, strict=False)
                except msgspec.ValidationError:
                    wanted = "on or off" if field.type is bool else "a whole number"
                    raise CannotStart(f"{name} must be {wanted}, not {value!r}.") from None
        return cls(**(values | {key: value for key, value in given.items() if value}))  # type: ignore[arg-type]
