"""Making, banning and erasing accounts, and their tokens for programs."""

import secrets
from collections.abc import Iterable

from domain.messages import Refusal, not_found
from service.features.accounts import former_names, names, passwords
from service.features.accounts.former_names import FORMER_NAMES
from service.features.accounts.store import (
    BANNED,
    BOTS,
    ERASED,
    IMPOSED_NAME,
    IS_BOT,
    MODERATOR,
    NAMES,
    NAMES_REVISION,
    NameIndex,
    TokenStore,
    account_of,
    guests_of,
    lost_name,
)
from service.http.scopes import Scope, require_all
from service.http.viewer import Player
from service.runtime.clock import Now
from service.settings import Settings
from service.storage.hashes import SERVER, Hashes

MOST_TOKENS = 20


class AccountCommands:
    def __init__(
        self, hashes: Hashes, tokens: TokenStore, index: NameIndex, settings: Settings, now: Now
    ) -> None:
        self._hashes, self._tokens, self._settings, self._now = hashes, tokens, settings, now
        self._index = index

    def sign_up(
        self, name: str, password: str | None = None, *, is_bot: bool = False
    ) -> tuple[Player, str]:
        player = Player(secrets.token_hex(6), _account_name(name))
        account = {"name": player.name, "created_at": str(self._now())}
        if password:
            account["password"] = passwords.hashed(password)
        # The account is written first, so a crash can't leave a name that nobody holds.
        self._hashes.put(account_of(player.id), account)
        if not self._claim(player.id, player.name):
            self._hashes.erase(account_of(player.id))
            raise _name_taken()
        if is_bot:
            self.mark_as_bot(player.id)
        self._index.add(player.id, player.name)
        return player, self._tokens.issue(player.id)

    def rename(self, player: Player, name: str, *, by_moderator: bool = False) -> None:
        """Change a player's name. They can't go back to one that a moderator has taken away.

        The new name is claimed before the old is let go, so that nobody can take it between.
        """
        name, account = _account_name(name), account_of(player.id)
        if not by_moderator and name != player.name:
            self._refuse_if_taken_away(player, name)
        if not self._claim(player.id, name):
            raise _name_taken()
        self._index.add(player.id, name)
        if name != player.name:
            self._remember_name(player, by_moderator=by_moderator)
            self._hashes.update(account, {IMPOSED_NAME: name if by_moderator else ""})
        self._hashes.swap(account, "name", player.name, name)
        # Another tab may have renamed or erased the account meanwhile.
        now = self._hashes.get(account, "name")[0] or ""
        for other in {player.name, name} - {now}:
            self._hashes.release(NAMES, {*names.looks(other)} - {*names.looks(now)}, player.id)
            if names.plain(other) != names.plain(now):
                self._index.remove(player.id, other)
        for guest in self._hashes.read(guests_of(player.id)):
            # Only a true copy: anybody can import a record that gives an id another name.
            self._hashes.swap(account_of(guest), "name", player.name, now)
        self._note_change()

    def acknowledge_rename(self, player: str) -> None:
        self._hashes.drop(account_of(player), IMPOSED_NAME)

    def mark_as_bot(self, player: str) -> None:
        self._hashes.put(BOTS, {player: ""})
        self._hashes.update(account_of(player), {IS_BOT: "1"})
        self._note_change()

    def issue_token(self, player: Player, name: str, scopes: tuple[Scope, ...]) -> str:
        require_all(player.scopes, *scopes)
        if self._settings.rate_limits and len(self._tokens.named(player.id)) >= MOST_TOKENS:
            raise Refusal(
                "too_many_tokens", "You have {most} tokens. Revoke one.", most=MOST_TOKENS
            )
        return self._tokens.issue(player.id, name, scopes)

    def revoke_token(self, player: str, token: str) -> None:
        if token not in [each.id for each in self._tokens.named(player)]:
            raise not_found()
        self._tokens.revoke(player, token)

    def add_guest(self, guest: str, name: str, was: str) -> None:
        """A player in an imported game: a name to show, with no token and no claim on the name.

        `was` is their id in the record. If that is a player here, erasing them erases this too.
        """
        known, original = self._hashes.get(account_of(was), "name", "guest_of")
        original = original or was
        if known:
            self._hashes.put(guests_of(original), {guest: ""})
        self._hashes.put(account_of(guest), {"name": name, "guest_of": original})
        # Checked last, in case they are being erased at this moment.
        if self._hashes.get(ERASED, original)[0]:
            self.forget_guests([guest])

    def forget_guests(self, guests: Iterable[str]) -> None:
        for guest in guests:
            if original := self._hashes.get(account_of(guest), "guest_of")[0]:
                self._hashes.drop(guests_of(original), guest)
            self._hashes.drop(account_of(guest), "name")

    def ban(self, player: str) -> None:
        """The account stays, so its name can't be taken again."""
        self._index.flag(player, BANNED)
        self._hashes.update(account_of(player), {BANNED: str(self._now())})
        self._tokens.revoke_all(player)

    def unban(self, player: str) -> None:
        self._hashes.drop(account_of(player), BANNED)

    def appoint_moderator(self, player: str) -> None:
        self._index.flag(player, MODERATOR)
        self._hashes.update(account_of(player), {MODERATOR: "1"})

    def dismiss_moderator(self, player: str) -> None:
        self._hashes.drop(account_of(player), MODERATOR)

    def erase(self, player: Player) -> None:
        self._hashes.put(ERASED, {player.id: "1"})
        self._index.remove(player.id, player.name)
        self._index.unflag(player.id, BANNED, MODERATOR, *map(lost_name, self._lost(player)))
        self.forget_guests(self._hashes.read(guests_of(player.id)))
        self._hashes.release(NAMES, names.looks(player.name), player.id)
        self._hashes.erase(account_of(player.id))
        self._note_change()

    def _remember_name(self, player: Player, *, by_moderator: bool) -> None:
        """Add the player's name to their former names, unless it has just been changed."""
        account = account_of(player.id)
        while True:
            name, stored = self._hashes.get(account, "name", FORMER_NAMES)
            if name != player.name:
                return
            if by_moderator:
                self._index.flag(player.id, lost_name(name))
            longer = former_names.with_another(stored, name, self._now(), by_moderator=by_moderator)
            if self._hashes.swap(account, FORMER_NAMES, stored, longer):
                break
        kept = {*map(lost_name, former_names.taken_away(longer))}
        for forgotten in {*map(lost_name, former_names.taken_away(stored))} - kept:
            self._index.unflag(player.id, forgotten)

    def _lost(self, player: Player) -> list[str]:
        return former_names.taken_away(self._hashes.get(account_of(player.id), FORMER_NAMES)[0])

    def _refuse_if_taken_away(self, player: Player, name: str) -> None:
        if any(names.alike(name, lost) for lost in self._lost(player)):
            raise Refusal("name_removed", "A moderator took that name away. Choose another.")

    def _note_change(self) -> None:
        self._hashes.put(SERVER, {NAMES_REVISION: secrets.token_hex(4)})

    def _claim(self, player: str, name: str) -> bool:
        return not names.reserved(name) and self._hashes.claim(NAMES, names.looks(name), player)


def _account_name(typed: str) -> str:
    return names.without_bot_mark(names.tidy(typed))


def _name_taken() -> Refusal:
    return Refusal("name_taken", "That name, or one that looks like it, is taken.")
