"""An admin may write to all of a tournament's entrants, a few times a day."""

from domain.events import Event
from domain.messages import Refusal
from domain.spans import DAY, SECOND
from domain.tournament.entry import require_not_hidden
from domain.tournament.events import MessageSent
from domain.tournament.state import Sent, Tournament

MESSAGES_A_DAY = 10
TAKING_PART = "active", "waiting"  # Entrants with either status read the messages.


def send(t: Tournament, message: str, admin: str, now: int) -> list[Event]:
    require_not_hidden(t)
    if len(today := recent(t, now)) >= MESSAGES_A_DAY:
        refusal = Refusal(
            "rate_limited", "A tournament can send {most} messages a day.", most=MESSAGES_A_DAY
        )
        raise refusal.with_facts(retry_after=(today[0].at + DAY - now) // SECOND + 1)
    return [MessageSent(message, admin)]


def recent(t: Tournament, now: int) -> list[Sent]:
    """Return the messages of the last 24 hours."""
    return [each for each in t.messages if now - each.at < DAY]


def readers(t: Tournament) -> set[str]:
    """Return the players who take part or wait for a place."""
    entrants = (each for each in t.entrants.values() if each.status in TAKING_PART)
    return set() if t.hidden else {player for each in entrants for player in each.players}
