"""Routes for a tournament's webhook."""

from marshmallow import Schema, fields

from domain.events import Json
from domain.schemas import text
from service.api.game_shapes import moment
from service.api.routes import Routes
from service.showing.webhook import announcer_for_an_admin, shown_webhook

routes = Routes("announcements", "A tournament's webhook")

WEBHOOK = "/tournaments/<tournament>/webhook"


class NewWebhookSchema(Schema):
    url = text(2000, required=True)
    secret = text(200, 16, load_default=None, metadata={"description": "Made for you, by default."})


class WebhookFailureSchema(Schema):
    kind = fields.String(required=True)
    at = moment(required=True)
    error = fields.String(required=True)
    detail = fields.String(required=True)
    tries = fields.Integer(required=True, metadata={"description": "Failures in a row."})
    given_up = fields.Boolean(required=True)


class WebhookSchema(Schema):
    url = fields.String(required=True, allow_none=True)
    secret = fields.String(required=True, allow_none=True)
    delivered_at = moment(required=True, allow_none=True)
    retry_at = moment(required=True, allow_none=True)
    last_failure = fields.Nested(WebhookFailureSchema, required=True, allow_none=True)


@routes.on(f"GET {WEBHOOK}", WebhookSchema)
def show_webhook(tournament: str) -> Json:
    """The webhook and how its deliveries went, for admins. With none set, every field is null."""
    return shown_webhook(tournament)


@routes.on(f"PUT {WEBHOOK}", WebhookSchema, body=NewWebhookSchema)
def set_webhook(body: Json, tournament: str) -> Json:
    """Have rounds, results and the finish posted to an address as signed JSON, from now on."""
    announcer_for_an_admin(tournament).save(**body)
    return shown_webhook(tournament)


@routes.on(f"DELETE {WEBHOOK}", None, status=204)
def remove_webhook(tournament: str) -> None:
    """Stop announcing, and forget the address and its secret."""
    announcer_for_an_admin(tournament).remove()
