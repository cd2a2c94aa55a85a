"""The host may close sign-up. `velodrome add-player` is then the only way in."""

from typing import NoReturn

from flask import Flask

from domain.messages import Refusal
from service.settings import Settings


def control_sign_up(app: Flask, settings: Settings) -> None:
    if not settings.sign_up:
        app.view_functions["players.sign_up"] = _refuse


def _refuse() -> NoReturn:
    raise Refusal("sign_up_closed", "Sign-up is closed here. Ask the host for an account.")
