"""An account may be linked to a member of the club's OpenID Connect provider.

A link holds only while the account and the list of identities agree on it, so a crash between the
two writes leaves none. After an unlink the list still leads to the account, so that a ban holds.
"""

from dataclasses import dataclass
from hashlib import sha256

from domain.messages import Refusal
from service.features.accounts.commands import AccountCommands
from service.features.accounts.sign_ins import SignInCommands, banned
from service.features.accounts.store import Account, AccountStore, TokenStore
from service.http.viewer import Player
from service.settings import Settings


def identity_of(issuer: str, subject: str) -> str:
    """Return what is stored of a member. A mail address is never part of it."""
    return sha256(f"{issuer}\n{subject}".encode()).hexdigest()[:32]


@dataclass
class Memberships:
    _store: AccountStore
    _tokens: TokenStore
    _accounts: AccountCommands
    _sign_ins: SignInCommands
    _settings: Settings

    def provider_of(self, player: str) -> str | None:
        """Return the issuer to which the account is linked, even if the host now names another."""
        account = self._store.find(player)
        holder = account.issuer and self._store.holder_of_identity(account.identity)
        return account.issuer if holder == player else None

    def is_linked(self, player: str) -> bool:
        return bool(self._settings.oidc_issuer) and self.provider_of(player) == self._issuer

    def is_guest(self, player: str) -> bool:
        """Say whether the account would be lost with its sign-ins."""
        return not (self._store.find(player).password or self.is_linked(player))

    def sign_in(self, identity: str) -> tuple[Player, str] | None:
        """Sign a member in, or return None if they have no account and may make one."""
        player, account = self._latest_account(identity)
        if not (player and account.issuer):
            self._require_welcome(known=bool(player))
            return None
        token = self._tokens.issue(player)
        self._tokens.end_oldest_sign_ins(player, token)
        return Player(player, account.name), token

    def sign_up(self, identity: str, name: str) -> tuple[Player, str]:
        player, account = self._latest_account(identity)
        if player and account.issuer:
            raise _taken()
        self._require_welcome(known=bool(player))
        new, token = self._accounts.sign_up(name)
        try:
            self.link(new.id, identity)
        except Refusal:  # Another tab was quicker.
            self._accounts.erase(new.id)
            raise
        return new, token

    def link(self, player: str, identity: str) -> None:
        store, before = self._store, self._store.find(player).identity
        if self.is_linked(player) and before != identity:
            raise Refusal("already_linked", "Your account is linked already. Unlink it first.")
        holder, account = self._latest_account(identity)
        if holder not in (None, player) and account.issuer:
            raise _taken()
        if (former := store.holder_of_identity(identity)) and former != player:
            store.release_identity(identity, former)
        store.change(player, identity=identity, issuer=self._issuer)
        if not store.hold_identity(identity, player):
            raise _taken()
        if before != identity:
            store.release_identity(before, player)

    def unlink(self, player: str, password: str) -> None:
        if not self._store.find(player).password:
            raise Refusal("no_other_way_in", "Add a password first, or you would be locked out.")
        self._sign_ins.confirm(player, password)
        self._store.clear(player, "issuer")

    @property
    def _issuer(self) -> str:
        return self._settings.oidc_issuer.rstrip("/")

    def _latest_account(self, identity: str) -> tuple[str | None, Account]:
        """Return the account that a member has or last had, unless it is erased. Refuse a ban."""
        player = self._store.holder_of_identity(identity)
        account = self._store.find(player or "")
        if not account.name or account.identity != identity:
            return None, account
        if account.banned:
            raise banned()
        return player, account

    def _require_welcome(self, *, known: bool) -> None:
        """While sign-up is closed, a member may make one account at most, if the host allows."""
        if self._settings.sign_up:
            return
        if known:
            raise Refusal(
                "sign_up_closed",
                "You have an account. Sign in with its password, and link it again.",
            )
        if not self._settings.oidc_sign_up:
            raise Refusal("sign_up_closed", "Sign-up is closed here. Ask the host for an account.")


def _taken() -> Refusal:
    return Refusal("already_linked", "That sign-in belongs to another account here.")
