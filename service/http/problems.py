"""Answer an error with problem+json (RFC 9457) for a program, or with a page for a person."""

import logging
from http import HTTPStatus
from typing import Annotated

from flask import Flask, Response, jsonify, make_response, render_template, request
from msgspec import UNSET, UnsetType
from werkzeug.exceptions import HTTPException, InternalServerError

from domain.messages import Refusal, msg, not_found
from projections.views import View, about
from service.http.identity import localized
from service.storage.connection import STORAGE_ERRORS, is_outage

log = logging.getLogger(__name__)

# Any other code names a rule that refused the request, and is a 422.
STATUS = {
    "invalid_request": 400,
    "unauthenticated": 401,
    "sign_in_failed": 400,
    "not_a_player": 403,
    "not_an_admin": 403,
    "not_a_moderator": 403,
    "insufficient_scope": 403,
    "csrf_failed": 403,
    "wrong_password": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "stale_version": 409,
    "name_taken": 409,
    "game_full": 409,
    "too_large": 413,
    "rate_limited": 429,
    "server_error": 500,
    "storage_unavailable": 503,
    "provider_unavailable": 503,
}


class Problem(View, frozen=True):
    code: Annotated[str, about("It is stable, so programs may rely on it.")]
    detail: Annotated[str, about("The reason, in the reader's language.")]
    status: int
    title: str
    type: str = "about:blank"
    field: Annotated[str | UnsetType, about("The field at fault in `invalid_request`.")] = UNSET
    version: Annotated[int | UnsetType, about("The current version, in `stale_version`.")] = UNSET
    row: Annotated[int | UnsetType, about("A roster's row, as a spreadsheet counts.")] = UNSET
    command: Annotated[int | UnsetType, about("The refused command of a line, from 0.")] = UNSET
    retry_after: Annotated[int | UnsetType, about("Seconds to wait, as in `Retry-After`.")] = UNSET


def answer_errors(app: Flask) -> None:
    app.register_error_handler(Refusal, problem)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Exception, _crash)
    for error in STORAGE_ERRORS:
        app.register_error_handler(error, storage_error)


def problem(refusal: Refusal) -> Response:
    status = STATUS.get(refusal.code, 422)
    if _wants_a_page():
        response = make_response(_page(refusal, status))
    else:
        from_a_page = "X-Drawn-For" in request.headers
        detail = localized(refusal.on_pages if from_a_page else refusal.reason)
        title = HTTPStatus(status).phrase
        response = jsonify(Problem(refusal.code, detail, status, title, **refusal.facts))
        response.content_type = "application/problem+json"
    response.status_code = status
    if status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    if "retry_after" in refusal.facts:
        response.headers["Retry-After"] = str(refusal.facts["retry_after"])
    return response


def _wants_a_page() -> bool:
    """Under /api/, send a page only to a browser that follows a link. Programs may accept HTML."""
    return not request.path.startswith(("/api/", "/healthz")) or (
        request.headers.get("Accept", "").startswith("text/html,application/xhtml+xml")
        and "Authorization" not in request.headers
    )


def _page(refusal: Refusal, status: int) -> str:
    """Draw the error page. It words a faulty field of the address for somebody who can't see it."""
    in_address = refusal.code == "invalid_request"
    field = refusal.facts.get("field", "").partition(".")[0]
    words = msg("Part of this address is wrong or missing.") if in_address else refusal.on_pages
    wrong = field if field in request.args else None
    return render_template("error.html", status=status, detail=localized(words), wrong_part=wrong)


def _http_error(error: HTTPException) -> Response:
    method = Refusal("method_not_allowed", "This address doesn't take that method.")
    large = Refusal("too_large", "The request is too large.")
    bug = Refusal("server_error", "Something broke on the server. Its log says what.")
    advice = msg("Something broke on the server. Try again, or tell the host.")
    refusals = {
        404: not_found(),
        405: method.worded_for_pages(msg("This address can’t be opened as a page.")),
        413: large.worded_for_pages(msg("This is too large to send.")),
        500: bug.worded_for_pages(advice),
    }
    other = Refusal("invalid_request", "The request is malformed: {error}", error=error.description)
    response = problem(refusals.get(error.code or 0, other))
    if allowed := getattr(error, "valid_methods", None):
        response.headers["Allow"] = ", ".join(allowed)
    return response


def _crash(error: Exception) -> Response:
    """Log a bug by its route. Flask's own line would name the path, which may hold a secret."""
    log.error("%s %s failed", request.method, request.url_rule, exc_info=error)
    return _http_error(InternalServerError())


def storage_error(error: Exception) -> Response:
    if not is_outage(error):  # Trying again would not help.
        log.error("Redis rejected a command", exc_info=error)
        return _http_error(InternalServerError())
    log.warning("Redis failed: %s", error)
    refusal = Refusal("storage_unavailable", "The server can't reach its storage. Try again soon.")
    return problem(refusal.with_facts(retry_after=1))
