"""These routes set the webhook of a tournament or a game."""

from typing import Annotated

from domain.schemas import Length, OneOf
from domain.timestamps import to_rfc3339
from projections.language import LANGUAGES
from projections.views import Timestamp, View, about, derive
from service.features.announcements.games import GameAnnouncements
from service.features.announcements.sender import Announcer
from service.features.announcements.store import Format, Hook, Hooks, Slot
from service.features.tournaments.access import Acting, tournament_admin
from service.features.tournaments.store import Tournaments
from service.http import scopes
from service.http.limits import MINUTE, Rate
from service.http.requests import Request
from service.http.routes import Routes
from service.http.viewer import Me, Origin, Viewer
from service.outbound.attempt import Failure

routes = Routes("announcements", "The webhook of a tournament or a game", scopes.ORGANISE)
WEBHOOK = "/tournaments/<tournament>/webhook"
OF_A_GAME = "/games/<game>/webhook"
PLAY: tuple[scopes.Scope, ...] = ("play",)
CHANGES = Rate("webhooks", 10 * MINUTE, player=30, shared=True)


class NewWebhookRequest(Request):
    url: Annotated[str, Length(1, 2000)]
    secret: Annotated[str | None, Length(16, 200), about("Made for you, by default.")] = None
    format: Annotated[Format, about("`json` is signed. The others are for a channel.")] = "json"
    language: Annotated[str | None, OneOf(LANGUAGES), about("Default: the request's.")] = None

    def choices(self, viewer: Viewer, origin: Origin) -> dict[str, str]:
        chosen = {"format": self.format, "language": self.language or viewer.language}
        return chosen | {"origin": origin} | ({"secret": self.secret} if self.secret else {})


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
    format: Format | None
    language: str | None
    delivered_at: Timestamp | None
    retry_at: Timestamp | None
    last_failure: WebhookFailureView | None


def webhook_view(hook: Hook | None, viewer: Viewer) -> WebhookView:
    if not hook:
        return WebhookView(None, None, None, None, None, None, None)
    failure = None
    if miss := hook.last_failure:
        detail = viewer.localize(Failure(miss.error, miss.status).reason)
        failure = derive(WebhookFailureView, miss, at=to_rfc3339(miss.at), detail=detail)
    delivered_at, retry_at = to_rfc3339(hook.delivered_at), to_rfc3339(hook.retry_at)
    chosen = hook.url, hook.secret, hook.format, hook.language
    return WebhookView(*chosen, delivered_at, retry_at, failure)


def its_creator(games: GameAnnouncements, me: Me, game: str) -> Slot:
    """The player who created the game."""
    return games.slot_for(game, me.id)


@routes.get(WEBHOOK, access=tournament_admin, scopes=("organise",))
def show_webhook(acting: Acting, hooks: Hooks) -> WebhookView:
    """Show the webhook and how its deliveries went. With none set, every field is null."""
    return webhook_view(hooks.of_tournament(acting.tournament).get(), acting.me)


@routes.put(WEBHOOK, access=tournament_admin, limits=(CHANGES,))
def set_webhook(
    acting: Acting, announcer: Announcer, hooks: Hooks, origin: Origin, body: NewWebhookRequest
) -> WebhookView:
    """Have rounds, results and the finish posted to an address, from now on."""
    slot, stream = hooks.of_tournament(acting.tournament), Tournaments.stream(acting.tournament)
    announcer.save(slot, stream, acting.before.version, body.url, **body.choices(acting.me, origin))
    return webhook_view(slot.get(), acting.me)


@routes.delete(WEBHOOK, access=tournament_admin)
def remove_webhook(acting: Acting, hooks: Hooks) -> None:
    """Stop announcing, and forget the address and its secret."""
    hooks.of_tournament(acting.tournament).remove()


@routes.get(OF_A_GAME, access=its_creator, scopes=PLAY)
def show_game_webhook(slot: Slot, me: Me) -> WebhookView:
    """Show the game's webhook. With none set, or once the end is told, every field is null."""
    return webhook_view(slot.get(), me)


@routes.put(OF_A_GAME, access=its_creator, scopes=PLAY, limits=(CHANGES,))
def set_game_webhook(
    games: GameAnnouncements, slot: Slot, me: Me, origin: Origin, game: str, body: NewWebhookRequest
) -> WebhookView:
    """Have each person's turn, and the end, posted to an address."""
    games.save(slot, game, body.url, **body.choices(me, origin))
    return webhook_view(slot.get(), me)


@routes.delete(OF_A_GAME, access=its_creator, scopes=PLAY)
def remove_game_webhook(slot: Slot) -> None:
    """Stop announcing the game, and forget the address and its secret."""
    slot.remove()
