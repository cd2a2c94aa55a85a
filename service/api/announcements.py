"""Routes for a tournament's webhook."""

from marshmallow import Schema, fields

from domain.events import Json
from domain.shapes import text
from projections.timestamps import written
from service.api.game_shapes import moment
from service.api.routes import Routes
from service.http.context import player, spoken, velodrome
from service.notices.attempt import Failure
from service.tournaments.announcements import Announcer, Miss
from service.tournaments.desk import require_admin

routes = Routes("announcements", "A tournament's webhook")

WEBHOOK = "/tournaments/<tournament>/webhook"


class NewWebhookShape(Schema):
    url = text(2000, required=True)
    secret = text(200, 16, load_default=None, metadata={"description": "Made for you, by default."})


class WebhookFailureShape(Schema):
    kind = fields.String(required=True)
    at = moment(required=True)
    error = fields.String(required=True)
    detail = fields.String(required=True)
    tries = fields.Integer(required=True, metadata={"description": "Failures in a row."})
    given_up = fields.Boolean(required=True)


class WebhookShape(Schema):
    url = fields.String(required=True, allow_none=True)
    secret = fields.String(required=True, allow_none=True)
    delivered_at = moment(required=True, allow_none=True)
    retry_at = moment(required=True, allow_none=True)
    last_failure = fields.Nested(WebhookFailureShape, required=True, allow_none=True)


@routes.on(f"GET {WEBHOOK}", WebhookShape)
def show_webhook(tournament: str) -> Json:
    """The webhook and how its deliveries went, for admins. With none set, every field is null."""
    hook = _for_an_admin(tournament).hook()
    if not hook:
        return dict.fromkeys(WebhookShape().fields)
    return {
        "url": hook.url,
        "secret": hook.secret,
        "delivered_at": written(hook.delivered_at),
        "retry_at": written(hook.retry_at),
        "last_failure": hook.last_failure and _shown_failure(hook.last_failure),
    }


routes.add_app_template_global(show_webhook, "tournament_webhook")


@routes.on(f"PUT {WEBHOOK}", WebhookShape, body=NewWebhookShape)
def set_webhook(body: Json, tournament: str) -> Json:
    """Have rounds, results and the finish posted to an address as signed JSON, from now on."""
    _for_an_admin(tournament).save(**body)
    shown: Json = show_webhook(tournament)
    return shown


@routes.on(f"DELETE {WEBHOOK}", None, status=204)
def remove_webhook(tournament: str) -> None:
    """Stop announcing, and forget the address and its secret."""
    _for_an_admin(tournament).remove()


def _for_an_admin(tournament: str) -> Announcer:
    require_admin(velodrome().desk.load(tournament).admins, player().id)
    return Announcer(velodrome(), tournament)


def _shown_failure(miss: Miss) -> Json:
    return {
        "kind": miss.kind,
        "at": written(miss.at),
        "error": miss.error,
        "detail": spoken(Failure(miss.error, miss.status).reason),
        "tries": miss.tries,
        "given_up": miss.given_up,
    }
