"""Signing in with a password, changing it, and resetting it."""

from collections.abc import Callable

from domain.messages import Refusal
from service.accounts import passwords
from service.accounts.players import Player, Players, account_of
from service.accounts.tokens import Tokens, token_id
from service.seal import Seal
from service.storage.store import Store

MOST_SIGN_INS = 20
RESET_MILLISECONDS = 60 * 60 * 1000


class SignIns:
    def __init__(self, store: Store, players: Players, seal: Seal, now: Callable[[], int]) -> None:
        self._data, self._players, self._seal, self._now = store.data, players, seal, now
        self.tokens = Tokens(store.data)

    def has_password(self, player: str) -> bool:
        return bool(self._password(player))

    def confirm(self, player: str, password: str) -> None:
        """For a change that would let a stolen token take the account. A guest has none to give."""
        stored = self._password(player)
        if stored and not passwords.matches(stored, password):
            raise Refusal("wrong_password", "The current password is wrong.")

    def sign_in(self, name: str, password: str) -> tuple[Player, str]:
        wrong = Refusal("unauthenticated", "The name or the password is wrong.")
        player = self._players.find(name)
        stored = self._password(player.id if player else "")
        if not passwords.matches(stored, password) or not player:
            raise wrong
        self._refuse_if_banned(player.id)
        token = self._players.issue_token(player.id)
        if self._password(player.id) != stored:  # changed while the old one was being checked
            self.sign_out(player.id, token)
            raise wrong
        others = self.tokens.other_sign_ins(player.id, token)
        self.tokens.revoke(player.id, *others[: 1 - MOST_SIGN_INS])
        return player, token

    def sign_out(self, player: str, token: str) -> None:
        self.tokens.revoke(player, token_id(token))

    def set_password(self, player: str, token: str, password: str, old: str) -> None:
        """A guest has no old password to give. Every sign-in but `token` ends."""
        stored = self._password(player)
        allowed = not stored or passwords.matches(stored, old)
        if not allowed or not self._replace(player, stored, password):
            raise Refusal("wrong_password", "The current password is wrong.")
        self.tokens.revoke(player, *self.tokens.other_sign_ins(player, token))

    def reset_path(self, player: str) -> str:
        """A page that sets a new password. It works for an hour, and once."""
        until = str(self._now() + RESET_MILLISECONDS)
        # Sealed with the password's hash, so setting a password ends every link made before.
        seal = self._seal("reset", player, until, self._password(player))
        return f"/reset/{player}-{until}-{seal}"

    def resetting(self, key: str) -> Player:
        """Whose password a link's last part may set. Asking doesn't use it up."""
        return self._open(key)[0]

    def reset(self, key: str, password: str) -> tuple[Player, str]:
        player, stored = self._open(key)
        if not self._replace(player.id, stored, password):
            raise _spent()
        self.tokens.revoke(player.id, *(token.id for token in self.tokens.of(player.id)))
        return player, self._players.issue_token(player.id)

    def _open(self, key: str) -> tuple[Player, str]:
        player, _, rest = key.partition("-")
        until, _, seal = rest.partition("-")
        name, stored = self._data.get(account_of(player), "name", "password")
        genuine = self._seal.matches(seal, "reset", player, until, stored or "")
        if not name or not genuine or int(until) <= self._now():
            raise _spent()
        self._refuse_if_banned(player)
        return Player(player, name), stored or ""

    def _refuse_if_banned(self, player: str) -> None:
        if self._players.is_banned(player):
            raise Refusal("banned", "The host has banned this account.")

    def _password(self, player: str) -> str:
        return self._data.get(account_of(player), "password")[0] or ""

    def _replace(self, player: str, stored: str, password: str) -> bool:
        return self._data.swap(account_of(player), "password", stored, passwords.hashed(password))


def _spent() -> Refusal:
    return Refusal("link_expired", "This link has expired or has been used. Ask for a new one.")
