"""A blueprint whose routes are checked by marshmallow and written into the OpenAPI document."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NoReturn

import flask_smorest
from flask import Request, Response, g, jsonify, request
from marshmallow import EXCLUDE, RAISE, Schema, ValidationError
from webargs.flaskparser import FlaskParser
from werkzeug.exceptions import RequestEntityTooLarge

from domain.shapes import first_fault
from service.context import player
from service.json_body import read_json

View = Callable[..., Any]

_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "schema": {"type": "string", "maxLength": 255},
    "description": "A repeat with the same key gets the first answer again, and changes nothing.",
}


def whole_body(largest: int | None = None) -> bytes:
    """The request's body. `largest` is for a route that takes more than the others."""
    if largest:
        request.max_content_length = largest
    body = request.get_data()
    if request.content_length is None and len(body) == request.max_content_length:
        raise RequestEntityTooLarge  # Werkzeug cuts a chunked body short without a word
    return body


class _Parser(FlaskParser):
    DEFAULT_UNKNOWN_BY_LOCATION = {"json": RAISE, "query": EXCLUDE}  # noqa: RUF012

    def load_json(self, req: Request, schema: Schema) -> Any:
        # Whatever the Content-Type says, since `curl -d` calls JSON a form.
        g.body = read_json(whole_body().strip() or b"{}")
        return g.body

    def handle_error(self, error: ValidationError, *_: Any, **__: Any) -> NoReturn:
        assert isinstance(error.messages, dict)
        raise first_fault(next(iter(error.messages.values())))


class Routes(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = _Parser()

    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, __name__, url_prefix="/api/v1", description=description)

    def on(
        self,
        route: str,
        answer: type[Schema] | str | None,
        *,
        status: int = 200,
        body: type[Schema] | None = None,
        query: type[Schema] | None = None,
        public: bool = False,
        idempotent: bool = False,
        **document: Any,
    ) -> Callable[[View], View]:
        """Declare "METHOD /path". `answer` is a schema for JSON, else a media type, else None.

        Answers are not dumped through their schemas, which would double the cost of a move.
        The contract tests hold them to the schemas instead.
        """
        method, path = route.split()
        document["security"] = [{"token": []}, *([{}] if public else [])]
        if idempotent:
            document["parameters"] = [_IDEMPOTENCY_KEY]

        def declare(view: View) -> View:
            @wraps(view)
            def respond(*args: Any, **kwargs: Any) -> Response:
                found = view(*args, **kwargs)
                if isinstance(found, Response):
                    return found
                response = jsonify(found) if answer else Response()
                response.status_code = status
                return response

            if isinstance(answer, str):
                wrapped = self.response(status, {"type": "string"}, content_type=answer)(respond)
            else:
                wrapped = self.response(status, answer)(respond)
            if query:
                wrapped = self.arguments(query, location="query", error_status_code=400)(wrapped)
            if body:
                wrapped = self.arguments(body, error_status_code=400)(wrapped)
            self.route(path, methods=[method])(
                self.doc(**document)(wrapped if public else _signed_in(wrapped))
            )
            return view

        return declare


def _signed_in(view: View) -> View:
    @wraps(view)
    def check(*args: Any, **kwargs: Any) -> Any:
        player()
        return view(*args, **kwargs)

    return check
