import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from domain.messages import Refusal
from service.eventstore.follow_ups import Difference
from service.features.accounts.store import Invitation, InvitationStore, account_of
from service.runtime.clock import Now
from service.runtime.signer import Signer

MOST_INVITATIONS = 200


@dataclass(frozen=True)
class Invitations:
    _store: InvitationStore
    _signer: Signer
    _now: Now

    def issue(self, by: str, uses: int, expires_at: int) -> tuple[str, Invitation]:
        live = self.live()
        # Only expired ones are dropped, since a sign-up that fails gives its use back.
        self._store.drop(*(k for k, v in self._store.all().items() if v.expires_at <= self._now()))
        if len(live) >= MOST_INVITATIONS:
            raise Refusal(
                "too_many_invitations", "There are {most} already. End one.", most=MOST_INVITATIONS
            )
        key, invitation = secrets.token_hex(6), Invitation(by, uses, expires_at)
        self._store.put(key, invitation)
        return key, invitation

    def code_of(self, key: str) -> str:
        return f"{key}-{self._signer.sign('invitation', key)}"

    def live(self) -> dict[str, Invitation]:
        """Return the invitations that can still be used, the soonest to expire first."""
        found = sorted(self._store.all().items(), key=lambda each: each[1].expires_at)
        return {key: each for key, each in found if self._is_good(each)}

    def is_good(self, code: str) -> bool:
        key, _, signature = code.partition("-")
        found = self._signer.matches(signature, "invitation", key) and self._store.get(key)
        return bool(found and self._is_good(found))

    @contextmanager
    def using(self, code: str) -> Iterator[None]:
        """Take a use before the block, so that two can't share the last. A refusal returns it."""
        key = code.partition("-")[0]
        if not (self.is_good(code) and self._count(key, 1)):
            raise Refusal("invitation_spent", "This invitation has ended, or is used up.")
        try:
            yield
        except Refusal:
            self._count(key, -1)
            raise

    def issued_by(self, player: str) -> dict[str, Invitation]:
        return {key: each for key, each in self._store.all().items() if each.by == player}

    def left_by(self, player: str) -> Iterator[Difference]:
        for key in self.issued_by(player):
            mend = partial(self._store.drop, key)
            yield Difference(account_of(player), "has an invitation", mend)

    def _count(self, key: str, more: int) -> bool:
        while (before := self._store.get(key)) and before.used + more <= before.uses:
            if self._store.swap(key, before, replace(before, used=before.used + more)):
                return True
        return False

    def _is_good(self, invitation: Invitation) -> bool:
        return invitation.used < invitation.uses and self._now() < invitation.expires_at
