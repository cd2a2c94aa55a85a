"""These routes carry an admin's messages to a tournament's entrants."""

from functools import partial
from typing import Annotated

from domain.messages import Refusal, invalid, msg
from domain.schemas import Length
from domain.tournament.messages import readers
from domain.tournament.state import Tournament
from projections.views import View
from service.features.accounts import names
from service.features.tournaments.access import PREFIX, Acting, tournament_admin
from service.features.tournaments.messages import BulletinView, Messages
from service.features.tournaments.queries import TournamentQueries
from service.http import scopes
from service.http.limits import DAY, Rate
from service.http.requests import Request
from service.http.routes import Routes
from service.http.viewer import Me

routes = Routes("messages", "From a tournament's admins to its entrants", scopes.ORGANISE, PREFIX)
LONGEST_BULLETIN = 1000
SENT_A_DAY = Rate("bulletins", DAY, player=30, shared=True)


class NewBulletinRequest(Request):
    text: Annotated[str, Length(1, LONGEST_BULLETIN), partial(names.tidy_lines, field="text")]

    def __post_init__(self) -> None:
        if not self.text:
            raise invalid("text", msg("Write the message."))


class BulletinsView(View, frozen=True):
    messages: list[BulletinView]


def admin_or_taking_part(queries: TournamentQueries, me: Me, tournament: str) -> Tournament:
    """An admin of the tournament, or an entrant who takes part or waits for a place."""
    t = queries.state(tournament, me.id)
    if me.id not in t.admins and me.id not in readers(t):
        raise Refusal("not_a_player", "These messages are for the tournament’s entrants.")
    return t


@routes.post("/messages", access=tournament_admin, limits=(SENT_A_DAY,), status=201)
def message_entrants(acting: Acting, messages: Messages, body: NewBulletinRequest) -> BulletinView:
    """Write to all the entrants. Those who have an account get a notice."""
    return messages.send(acting, body.text)


@routes.get("/messages", access=admin_or_taking_part, scopes=("play", "organise"))
def list_bulletins(messages: Messages, me: Me, tournament: str, t: Tournament) -> BulletinsView:
    """List the admins' messages, the latest first."""
    return BulletinsView(messages.shown(tournament, t.messages, me))
