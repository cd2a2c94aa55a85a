"""A private game is seen by its players, and by whoever has its invite."""

from domain.messages import not_found
from service.runtime.signer import Signer


def invite_to(game: str, signer: Signer) -> str:
    return signer.sign("invite", game)


def replay_key_of(game: str, signer: Signer) -> str:
    """It opens the replay and its pictures, but neither the chat nor a seat."""
    return signer.sign("replay", game)


def is_replay_key(game: str, key: str | None, signer: Signer) -> bool:
    return bool(key) and signer.matches(key, "replay", game)


def require_invite(game: str, invite: str | None, signer: Signer) -> None:
    """Refuses as for a game that doesn't exist, which gives nothing away."""
    if not signer.matches(invite, "invite", game):
        raise not_found()
