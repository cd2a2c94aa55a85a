"""Whatever is wired wrongly stops the start, and not the first request."""

from dataclasses import dataclass

import pytest

from service.app import create_app
from service.http.requests import InviteRequest, Request
from service.http.routes import Routes, anyone
from service.http.viewer import Me


class Unknown:
    pass


class OtherRequest(Request):
    name: str


def unknown_service(service: Unknown) -> None: ...
def misspelt_path(gmae: str) -> None: ...
def text_for_a_number(number: str) -> None: ...
def no_annotation(game) -> None: ...
def needs_a_player(me: Me) -> None: ...
def file_without_upload(file: bytes) -> None: ...
def two_bodies(one: InviteRequest, other: OtherRequest) -> None: ...


@pytest.mark.parametrize(
    "function",
    [
        *(unknown_service, misspelt_path, text_for_a_number, no_annotation),
        *(needs_a_player, file_without_upload, two_bodies),
    ],
)
def test_a_route_whose_parameters_cannot_be_filled(function, velodrome):
    routes = Routes()
    routes.post("/wrong/<game>/<int:number>", access=anyone)(function)
    velodrome.routes += routes
    with pytest.raises(TypeError, match=function.__name__):
        create_app(velodrome)


def test_a_service_that_needs_one_that_is_not_there_yet(velodrome):
    @dataclass
    class Needy:
        other: Unknown

    with pytest.raises(TypeError, match=r"Needy needs .*Unknown"):
        velodrome.add(Needy)
