"""A blueprint whose routes are checked by marshmallow and written into the OpenAPI document."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import flask_smorest
import msgspec
from flask import Response, request
from marshmallow import EXCLUDE, Schema

from domain.schemas import load
from service.http.context import player
from service.http.json_body import json_body

View = Callable[..., Any]

_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "schema": {"type": "string", "maxLength": 255},
    "description": "A repeat with the same key gets the first answer again, and changes nothing.",
}


class Routes(flask_smorest.Blueprint):  # type: ignore[misc]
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

        The view's name is the `operationId`. Generated clients call it by that, so it must stay.
        """
        method, path = route.split()
        document["security"] = [{"token": []}, *([{}] if public else [])]
        if idempotent:
            document["parameters"] = [_IDEMPOTENCY_KEY]

        def declare(view: View) -> View:
            # flask-smorest's wrappers describe the route. Running them would slow every move.
            if isinstance(answer, str):
                described = self.response(status, {"type": "string"}, content_type=answer)(view)
            else:
                described = self.response(status, answer)(view)
            for schema, location in ((query, "query"), (body, "json")):
                if schema:
                    described = self.arguments(schema, location=location, error_status_code=400)(
                        described
                    )
            body_shape = body() if body else None
            query_shape = query(unknown=EXCLUDE) if query else None

            @wraps(self.doc(operationId=view.__name__, **document)(described))
            def respond(**path_values: Any) -> Response:
                if not public:
                    player()
                given = [load(body_shape, json_body(), "")] if body_shape else []
                given += [load(query_shape, request.args.to_dict(), "")] if query_shape else []
                found = view(*given, **path_values)
                if isinstance(found, Response):
                    return found
                if not answer:
                    return Response(status=status)
                return Response(msgspec.json.encode(found), status, content_type="application/json")

            self.route(path, methods=[method])(respond)
            return view

        return declare
