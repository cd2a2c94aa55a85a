import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from domain.messages import Refusal, not_found
from service.eventstore.follow_ups import Difference
from service.features.accounts import former_names, names, passwords
from service.features.accounts.store import AccountStore, TokenStore, account_of, flags_of
from service.http.scopes import Scope, require_all
from service.http.viewer import Player
from service.runtime.clock import Now
from service.settings import Settings

MOST_TOKENS = 20


@dataclass
class AccountCommands:
    _store: AccountStore
    _tokens: TokenStore
    _settings: Settings
    _now: Now

    def sign_up(
        self, name: str, password: str | None = None, *, is_bot: bool = False
    ) -> tuple[Player, str]:
        player = Player(secrets.token_hex(6), _account_name(name))
        secret = {"password": passwords.hashed(password)} if password else {}
        # The account is written first, so a crash can't leave a name that nobody holds.
        self._store.create(player.id, name=player.name, created_at=str(self._now()), **secret)
        if not self._hold(player.id, player.name):
            self._store.erase(player.id)
            raise _name_taken()
        if is_bot:
            self.mark_as_bot(player.id)
        return player, self._tokens.issue(player.id)

    def rename(self, player: str, name: str, *, by_moderator: bool = False) -> None:
        """Hold the new name and then take it. A follow-up lets the old one go."""
        store, name = self._store, _account_name(name)
        while (account := store.find(player)).name not in ("", name):
            old, former = account.name, account.former_names
            lost = former_names.taken_away(former)
            if not by_moderator and any(names.alike(name, each) for each in lost):
                raise Refusal("name_removed", "A moderator took that name away. Choose another.")
            self.require_free(player, name)
            store.begin_claim(player, old, name)
            if not self._hold(player, name):
                raise _name_taken()
            former = former_names.with_another(former, old, self._now(), by_moderator=by_moderator)
            flags = flags_of(account._replace(former_names=former))
            store.by_flag.add(*((flag, player) for flag in flags))
            store.by_flag.remove(*((flag, player) for flag in {*flags_of(account)} - {*flags}))
            imposed = name if by_moderator else ""
            if store.take_name(player, old, name, former_names=former, imposed_name=imposed):
                return
        if not account.name:  # It was erased meanwhile, so no follow-up will let the name go.
            self._let_go(player, name)

    def require_free(self, player: str, typed: str) -> None:
        name = _account_name(typed)
        if names.reserved(name) or {*self._store.holders_of(names.looks(name))} - {None, player}:
            raise _name_taken()

    def acknowledge_rename(self, player: str) -> None:
        self._store.clear(player, "imposed_name")

    def mark_as_bot(self, player: str) -> None:
        self._store.note_bot(player)
        self._store.change(player, is_bot="1")
        self._store.note_names_changed()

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
        """Keep the name of a player in an imported game, who has no token and doesn't hold it.

        `was` is their id in the record. If that is a player here, erasing them erases this too.
        """
        known = self._store.find(was)
        original = known.guest_of or was
        if known.name:
            self._store.add_guest(original, guest)
        self._store.create(guest, name=name, guest_of=original)
        if self._store.is_erased(original):  # This comes last, in case they are being erased now.
            self.forget_guests([guest])

    def forget_guests(self, guests: Iterable[str]) -> None:
        for guest in guests:
            self._store.drop_guest(self._store.find(guest).guest_of, guest)
            self._store.clear(guest, "name")

    def ban(self, player: str) -> None:
        """Shut a player out at once. The account stays, so its name can't be taken again."""
        if created_at := self._store.find(player).created_at:
            self._store.by_flag.add(("banned", player))
            self._store.shut_out(player, {"created_at": created_at}, banned=str(self._now()))
            self._tokens.revoke_all(player)

    def unban(self, player: str) -> None:
        self._store.clear(player, "banned")

    def appoint_moderator(self, player: str) -> None:
        self._store.by_flag.add(("moderator", player))
        self._store.change(player, moderator="1")

    def dismiss_moderator(self, player: str) -> None:
        self._store.clear(player, "moderator")

    def erase(self, player: str) -> None:
        """End an account at once, by taking its name away. A follow-up removes what it leaves."""
        while name := self._store.find(player).name:
            self._store.shut_out(player, {"name": name}, name="", erasing=name)
        self._store.note_names_changed()

    def finish_erasure(self, player: str) -> None:
        store, account = self._store, self._store.find(player)
        store.note_erased(player)
        self.forget_guests(store.guests_of(player))
        flags = "banned", "moderator", *flags_of(account)
        store.by_flag.remove(*((flag, player) for flag in flags))
        for name in (*store.claims(player), account.erasing):
            self._let_go(player, name)
        store.release_identity(account.identity, player)
        store.erase(player)
        store.note_names_changed()

    def tokens_left_by(self, player: str) -> Iterator[Difference]:
        if self._tokens.of(player):
            mend = partial(self._tokens.revoke_all, player)
            yield Difference(account_of(player), "is shut out, but has tokens", mend)

    def unsettled_claims(self, player: str) -> Iterator[Difference]:
        for name in self._store.claims(player):
            mend = partial(self._let_go, player, name)
            yield Difference(account_of(player), "may hold a second name", mend)

    def misplaced_names(self, _: str) -> Iterator[Difference]:
        """Compare who holds each name with the accounts, as a restore or an older crash needs."""
        store, held = self._store, defaultdict[str, set[str]](set)
        for look, player in store.name_holders().items():
            held[player].add(look)
        for player, account in store.find_all([*{*held, *store.ids()}]).items():
            looks = names.looks(account.name) if account.name else []
            spare = held[player].difference(looks)
            # An account with no token is a guest, or a sign-up that has yet to hold its name.
            lacking = looks and not held[player] - spare and self._tokens.of(player)
            wrong = spare or (lacking and not any(store.holders_of(looks)))
            if wrong and not (account.erasing or store.claims(player)):
                mend = partial(self._hold_only_own_name, player, spare)
                yield Difference(account_of(player), "holds the wrong names", mend)

    def _let_go(self, player: str, name: str) -> None:
        """Stop holding a name, unless it is the account's own by now."""
        store = self._store
        store.close_claim(player, name)
        store.by_name.remove((names.plain(name), player))
        now = self._hold_only_own_name(player, names.looks(name))
        for guest in store.guests_of(player):
            # Only a true copy follows, since anybody can import a record with another name.
            store.swap(guest, "name", name, now)
        store.note_names_changed()
        store.drop_claim(player, name)

    def _hold_only_own_name(self, player: str, others: Iterable[str]) -> str:
        name = self._store.find(player).name
        self._store.release({*others}.difference(names.looks(name)), player)
        if name:
            self._hold(player, name)
        return name

    def _hold(self, player: str, name: str) -> bool:
        if held := not names.reserved(name) and self._store.hold(names.looks(name), player):
            self._store.by_name.add((names.plain(name), player))
        return held


def _account_name(typed: str) -> str:
    return names.without_bot_mark(names.tidy(typed))


def _name_taken() -> Refusal:
    return Refusal("name_taken", "That name, or one that looks like it, is taken.")
