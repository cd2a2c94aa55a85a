from dataclasses import dataclass

from domain.messages import Refusal
from service.features.accounts import passwords
from service.features.accounts.queries import PlayerQueries
from service.features.accounts.store import AccountStore, TokenStore, token_id
from service.http.viewer import Player
from service.runtime.clock import Now
from service.runtime.signer import Signer

RESET_MILLISECONDS = 60 * 60 * 1000


@dataclass
class SignInCommands:
    _store: AccountStore
    _tokens: TokenStore
    _players: PlayerQueries
    _signer: Signer
    _now: Now

    def confirm(self, player: str, password: str) -> None:
        """Check the password, if there is one, so that a stolen token can't take the account."""
        stored = self._password(player)
        if stored and not passwords.matches(stored, password):
            raise Refusal("wrong_password", "The current password is wrong.")

    def sign_in(self, name: str, password: str) -> tuple[Player, str]:
        wrong = Refusal("unauthenticated", "The name or the password is wrong.")
        if not (found := self._with_password(name, password)):
            raise wrong
        player, stored = found
        self._refuse_if_banned(player.id)
        token = self._tokens.issue(player.id)
        if self._password(player.id) != stored:  # It changed while it was being checked.
            self.sign_out(player.id, token)
            raise wrong
        self._tokens.end_oldest_sign_ins(player.id, token)
        return player, token

    def sign_out(self, player: str, token: str) -> None:
        self._tokens.revoke(player, token_id(token))

    def set_password(self, player: str, token: str, password: str, old: str) -> None:
        """Add or change a password. A change ends every sign-in but `token`.

        A guest has no old password to give, and their other devices stay signed in.
        """
        stored = self._password(player)
        allowed = not stored or passwords.matches(stored, old)
        if not allowed or not self._replace(player, stored, password):
            raise Refusal("wrong_password", "The current password is wrong.")
        if stored:
            self._tokens.revoke(player, *self._tokens.other_sign_ins(player, token))

    def reset_path(self, player: str) -> str:
        """Return the path of a page that sets a new password. It works once, for an hour."""
        until = str(self._now() + RESET_MILLISECONDS)
        # The signature covers the password's hash, so a new password ends every earlier link.
        signature = self._signer.sign("reset", player, until, self._password(player))
        return f"/reset/{player}-{until}-{signature}"

    def resetting(self, key: str) -> Player:
        """Return the player whose password a reset link's key may set, without using it up."""
        return self._open(key)[0]

    def reset(self, key: str, password: str) -> tuple[Player, str]:
        player, stored = self._open(key)
        if not self._replace(player.id, stored, password):
            raise spent_link()
        self._store.clear(player.id, "issuer")  # Whoever took the account may have linked it.
        self._tokens.revoke_all(player.id)
        return player, self._tokens.issue(player.id)

    def _with_password(self, name: str, password: str) -> tuple[Player, str] | None:
        """Return the player who signs in by this name and password, with the password's hash."""
        named = [(each, self._password(each.id)) for each in self._players.signing_in_as(name)]
        protected = [(each, stored) for each, stored in named if stored]
        if not protected:
            passwords.hashed(password)  # This is as slow as a check, so the time tells nothing.
        return next((each for each in protected if passwords.matches(each[1], password)), None)

    def _open(self, key: str) -> tuple[Player, str]:
        player, _, rest = key.partition("-")
        until, _, signature = rest.partition("-")
        account = self._store.find(player)
        genuine = self._signer.matches(signature, "reset", player, until, account.password)
        if not account.name or not genuine or int(until) <= self._now():
            raise spent_link()
        self._refuse_if_banned(player)
        return Player(player, account.name), account.password

    def _refuse_if_banned(self, player: str) -> None:
        if self._players.is_banned(player):
            raise banned()

    def _password(self, player: str) -> str:
        return self._store.find(player).password

    def _replace(self, player: str, stored: str, password: str) -> bool:
        return self._store.swap(player, "password", stored, passwords.hashed(password))


def banned() -> Refusal:
    return Refusal("banned", "The host has banned this account.")


def spent_link() -> Refusal:
    return Refusal("link_expired", "This link has expired or has been used. Ask for a new one.")
