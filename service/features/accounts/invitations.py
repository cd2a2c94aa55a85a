"""Invitations, with which people sign up although sign-up is closed."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from domain.messages import Refusal, not_found
from service.runtime.clock import Now
from service.runtime.signer import Signer
from service.storage.hashes import Hashes

INVITATIONS = "invitations"
MOST_INVITATIONS = 200


class Invitation(msgspec.Struct, frozen=True):
    by: str
    uses: int
    expires_at: int
    used: int = 0


@dataclass(frozen=True)
class Invitations:
    _hashes: Hashes
    _signer: Signer
    _now: Now

    def issue(self, by: str, uses: int, expires_at: int) -> tuple[str, Invitation]:
        live = self.live()
        # Not those that are used up, since a sign-up that fails gives its use back.
        ended = (key for key, each in self._all().items() if each.expires_at <= self._now())
        self._hashes.drop(INVITATIONS, *ended)
        if len(live) >= MOST_INVITATIONS:
            raise Refusal(
                "too_many_invitations", "There are {most} already. End one.", most=MOST_INVITATIONS
            )
        key, invitation = secrets.token_hex(6), Invitation(by, uses, expires_at)
        self._hashes.put(INVITATIONS, {key: _written(invitation)})
        return key, invitation

    def code_of(self, key: str) -> str:
        return f"{key}-{self._signer.sign('invitation', key)}"

    def live(self) -> dict[str, Invitation]:
        """Those that end soonest come first."""
        found = sorted(self._all().items(), key=lambda each: each[1].expires_at)
        return {key: each for key, each in found if self._is_good(each)}

    def is_good(self, code: str) -> bool:
        key = code.partition("-")[0]
        [stored] = self._hashes.get(INVITATIONS, key)
        signed = self._signer.matches(code.partition("-")[2], "invitation", key)
        return bool(signed and stored and self._is_good(_read(stored)))

    @contextmanager
    def using(self, code: str) -> Iterator[None]:
        """The use is taken first, so that two people can't share the last one."""
        key = code.partition("-")[0]
        if not (self.is_good(code) and self._count(key, 1)):
            raise Refusal("invitation_spent", "This invitation has ended, or is used up.")
        try:
            yield
        except Refusal:
            self._count(key, -1)
            raise

    def revoke(self, key: str) -> None:
        if key not in self._all():
            raise not_found()
        self._hashes.drop(INVITATIONS, key)

    def issued_by(self, player: str) -> dict[str, Invitation]:
        return {key: each for key, each in self._all().items() if each.by == player}

    def forget(self, player: str) -> None:
        self._hashes.drop(INVITATIONS, *self.issued_by(player))

    def _count(self, key: str, more: int) -> bool:
        while stored := self._hashes.get(INVITATIONS, key)[0]:
            before = _read(stored)
            if before.used + more > before.uses:
                break
            after = _written(replace(before, used=before.used + more))
            if self._hashes.swap(INVITATIONS, key, stored, after):
                return True
        return False

    def _is_good(self, invitation: Invitation) -> bool:
        return invitation.used < invitation.uses and self._now() < invitation.expires_at

    def _all(self) -> dict[str, Invitation]:
        return {key: _read(each) for key, each in self._hashes.read(INVITATIONS).items()}


def _read(stored: str) -> Invitation:
    return msgspec.json.decode(stored, type=Invitation)


def _written(invitation: Invitation) -> str:
    return msgspec.json.encode(invitation).decode()
