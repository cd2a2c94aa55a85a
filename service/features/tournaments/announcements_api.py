"""These routes set a tournament's webhook."""

from typing import Annotated

from domain.schemas import Length
from domain.timestamps import to_rfc3339
from projections.views import Timestamp, View, about, derive
from service.features.tournaments.access import Acting, tournament_admin
from service.features.tournaments.announcements import Announcements
from service.features.tournaments.store import Hook, Hooks
from service.http import scopes
from service.http.limits import MINUTE, Rate
from service.http.requests import Request
from service.http.routes import Routes
from service.http.viewer import Viewer
from service.outbound.attempt import Failure

routes = Routes("announcements", "A tournament's webhook", scopes.ORGANISE)
WEBHOOK = "/tournaments/<tournament>/webhook"
CHANGES = Rate("webhooks", 10 * MINUTE, player=30, shared=True)


class NewWebhookRequest(Request):
    url: Annotated[str, Length(1, 2000)]
    secret: Annotated[str | None, Length(16, 200), about("Made for you, by default.")] = None


class WebhookFailureView(View, frozen=True):
    kind: str
    at: Timestamp
    error: str
    detail: str
    tries: Annotated[int, about("Failures in a row.")]
    given_up: bool


class WebhookView(View, frozen=True):
    url: str | None
    secret: str | None
    delivered_at: Timestamp | None
    retry_at: Timestamp | None
    last_failure: WebhookFailureView | None


def webhook_view(hook: Hook | None, viewer: Viewer) -> WebhookView:
    if not hook:
        return WebhookView(None, None, None, None, None)
    failure = None
    if miss := hook.last_failure:
        detail = viewer.localize(Failure(miss.error, miss.status).reason)
        failure = derive(WebhookFailureView, miss, at=to_rfc3339(miss.at), detail=detail)
    delivered_at, retry_at = to_rfc3339(hook.delivered_at), to_rfc3339(hook.retry_at)
    return WebhookView(hook.url, hook.secret, delivered_at, retry_at, failure)


@routes.get(WEBHOOK, access=tournament_admin, scopes=("organise",))
def show_webhook(acting: Acting, hooks: Hooks) -> WebhookView:
    """Show the webhook and how its deliveries went. With none set, every field is null."""
    return webhook_view(hooks.get(acting.tournament), acting.me)


@routes.put(WEBHOOK, access=tournament_admin, limits=(CHANGES,))
def set_webhook(
    acting: Acting, announcements: Announcements, hooks: Hooks, body: NewWebhookRequest
) -> WebhookView:
    """Have rounds, results and the finish posted to an address as signed JSON, from now on."""
    announcements.save(acting.tournament, body.url, body.secret)
    return show_webhook(acting, hooks)


@routes.delete(WEBHOOK, access=tournament_admin)
def remove_webhook(acting: Acting, hooks: Hooks) -> None:
    """Stop announcing, and forget the address and its secret."""
    hooks.remove(acting.tournament)
