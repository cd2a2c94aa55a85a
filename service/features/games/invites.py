"""A private game is seen by its players, and by whoever has its invite."""

from domain.messages import not_found
from service.runtime.signer import Signer


def invite_to(game: str, signer: Signer) -> str:
    return signer.sign("invite", game)


def require_invite(game: str, invite: str | None, signer: Signer) -> None:
    """Refuses as for a game that doesn't exist, which gives nothing away."""
    if not signer.matches(invite, "invite", game):
        raise not_found()
