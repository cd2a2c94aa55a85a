"""Players' addresses and preferences, and the letters posted to them."""

import secrets
from collections.abc import Callable, Iterable

import msgspec

from domain.events import Json
from domain.messages import Refusal, invalid
from domain.spans import DAY
from domain.timestamps import to_rfc3339
from projections import listings
from projections.language import localize
from service.accounts.players import Players
from service.lanes import NOTICES, VIEWS
from service.notices.attempt import Failure
from service.notices.destinations import check_url
from service.notices.occasions import KINDS, RESULT_IS_NEWS
from service.notices.preferences import CHANNELS, Outcome, Preferences
from service.seal import Seal
from service.settings import Settings
from service.storage.store import Store
from service.stream_names import only

A_DAY = {"verify": 3, "reset": 5, "test": 20}
MOST_CAUGHT_UP = 2000
REMEMBERED = 180 * DAY  # for a game that never ends
RETRY_GRACE = 60_000  # a retry that is later than this was dropped, its notice being out of date


def _record(player: str) -> str:
    return f"notices:{player}"


BOXES = "outbox:"


def box_of(player: str, channel: str) -> str:
    return f"{BOXES}{player}:{channel}"


class Notices:
    def __init__(
        self, store: Store, players: Players, settings: Settings, seal: Seal, now: Callable[[], int]
    ) -> None:
        self._data, self._players, self._settings = store.data, players, settings
        self._store, self._seal, self._now = store, seal, now
        self.outbox = store.outbox

    def preferences(self, player: str) -> Preferences:
        return msgspec.convert(self._read(player), Preferences)

    def listeners(self, players: Iterable[str]) -> dict[str, Preferences]:
        """Those with a channel. Anybody who never saved a setting costs a share of one read."""
        ids = list(set(players))
        saved = self._data.gather([_record(player) for player in ids], "language")
        found = {each: self.preferences(each) for each, has in zip(ids, saved, strict=True) if has}
        return {player: wishes for player, wishes in found.items() if self.channels(wishes)}

    def channels(self, wishes: Preferences) -> list[str]:
        mail = self._settings.smtp_url and wishes.verified_mail and wishes.by_mail
        return [name for name, on in zip(CHANNELS, (mail, wishes.webhook_url), strict=True) if on]

    def save(self, player: str, changes: Json) -> None:
        before = self.preferences(player)
        changes = changes | {"kinds": before.kinds | changes.get("kinds", {})}
        new_url = changes.get("webhook_url", before.webhook_url) != before.webhook_url
        new_mail = changes.get("mail", before.mail) != before.mail
        if new_url:
            if url := changes["webhook_url"]:
                try:
                    check_url(url, private=self._settings.private_webhooks)
                except Failure as failure:
                    raise invalid("webhook_url", failure.reason) from None
            changes |= {"webhook_secret": url and secrets.token_hex(24), "last_webhook": None}
        if new_mail:
            if changes["mail"]:
                self._allow_verification(player, changes["mail"])
            changes |= {"verified": None, "last_mail": None}
        self._data.put(_record(player), _encoded(changes))
        # A new address has been told nothing yet.
        for channel in (
            name for name, new in zip(CHANNELS, (new_mail, new_url), strict=True) if new
        ):
            self._data.erase(box_of(player, channel))
        self._catch_up(player)
        if not self._players.names([player]):  # erased while the URL was looked up
            self.forget(player)
        elif new_mail and changes["mail"]:
            self._errand(player, "mail", "verify")

    def ask_to_verify(self, player: str) -> None:
        wishes = self.preferences(player)
        if not wishes.mail or wishes.verified_mail:
            raise Refusal("nothing_to_verify", "You have no address that waits to be confirmed.")
        self._allow_verification(player, wishes.mail)
        self._errand(player, "mail", "verify")

    def token(self, purpose: str, player: str, address: str) -> str:
        return f"{player}.{self._seal(purpose, player, address)}"

    def verify(self, token: str) -> None:
        player, address = self._holder("verify", token)
        self._data.update(_record(player), _encoded({"verified": address}))
        self._catch_up(player)

    def unsubscribe(self, token: str) -> None:
        player, _ = self._holder("unsubscribe", token)
        self._data.update(_record(player), _encoded({"by_mail": False}))

    def ask_to_reset(self, player: str | None) -> None:
        """Silent about whether there is such a player, an address, or any allowance left."""
        self._need_mail()
        address = self.preferences(player).verified_mail if player else None
        if player and address and self._spend("reset", player):
            self._errand(player, "mail", "reset")

    def test(self, player: str) -> None:
        channels = self.channels(self.preferences(player))
        if not channels:
            raise Refusal("no_channel", "Save a webhook or confirm a mail address first.")
        if not self._spend("test", player):
            raise self._enough_for_today()
        for channel in channels:
            self._errand(player, channel, "test")

    def announce(self, player: str, wishes: Preferences, game: str, due: dict[str, int]) -> None:
        now, over = self._now(), "game_over" in due
        keep = now + (RESULT_IS_NEWS if over else REMEMBERED)
        for channel in self.channels(wishes):
            box = box_of(player, channel)
            if over:
                self._data.drop(box, *(f"{kind} {game}" for kind in KINDS if kind not in due))
            for kind, turn in due.items():
                if wishes.wanted[kind]:
                    self.outbox.post(box, f"{kind} {game}", turn, now, keep)

    def note(self, player: str, channel: str, outcome: Outcome) -> None:
        self._data.update(_record(player), _encoded({f"last_{channel}": outcome}))

    def show(self, player: str, language: str) -> Json:
        stored = self._read(player)
        wishes = msgspec.convert(stored, Preferences)
        same = "mail by_mail webhook_url webhook_format webhook_secret language time_zone"
        return {name: getattr(wishes, name) for name in same.split()} | {
            "mail_available": bool(self._settings.smtp_url),
            "mail_verified": bool(wishes.verified_mail),
            "kinds": wishes.wanted,
            "deliveries": [
                _shown(channel, msgspec.convert(last, Outcome), language, self._now())
                for channel in CHANNELS
                if (last := stored.get(f"last_{channel}"))
            ],
        }

    def export(self, player: str) -> object:
        return self.show(player, "en")

    def forget(self, player: str) -> None:
        for name in (_record(player), *(box_of(player, channel) for channel in CHANNELS)):
            self._data.erase(name)

    def _catch_up(self, player: str) -> None:
        """Have a worker look at the games that were waiting before the player could be told."""
        if self.channels(self.preferences(player)):
            lists = listings.my_turn(player), listings.my_calls(player)
            # The lists lag, and a game that they lack is still marked for its views.
            behind = only("game", self._store.marks.marked(VIEWS))
            games = {*behind, *self._store.views.lowest(lists, MOST_CAUGHT_UP)}
            self._store.marks.mark(NOTICES, games, self._now())

    def _read(self, player: str) -> Json:
        stored = self._data.read(_record(player))
        return {name: msgspec.json.decode(value) for name, value in stored.items()}

    def _errand(self, player: str, channel: str, kind: str) -> None:
        box, now = box_of(player, channel), self._now()
        self._data.drop(box, kind)
        self.outbox.post(box, kind, secrets.randbits(48), now, now)

    def _holder(self, purpose: str, token: str) -> tuple[str, str]:
        player, _, proof = token.partition(".")
        address = self.preferences(player).mail
        if address and self._seal.matches(proof, purpose, player, address):
            return player, address
        raise Refusal("invalid_link", "This link is incomplete, or the address has been changed.")

    def _need_mail(self) -> None:
        if not self._settings.smtp_url:
            raise Refusal("mail_unavailable", "This server sends no mail.")

    def _allow_verification(self, player: str, address: str) -> None:
        self._need_mail()
        # Counted by mailbox too, however it is spelled and whoever asks.
        local, _, domain = address.lower().partition("@")
        if not self._spend("verify", player, f"{local.split('+')[0].replace('.', '')}@{domain}"):
            raise self._enough_for_today()

    def _spend(self, kind: str, *who: str) -> bool:
        day = self._now() // DAY
        counters = (self._seal("letters", kind, str(day), each) for each in who)
        return self.outbox.spend(day, A_DAY[kind], *counters)

    def _enough_for_today(self) -> Refusal:
        refusal = Refusal("rate_limited", "No more of these can be sent today. Try again tomorrow.")
        return refusal.with_facts(retry_after=(DAY - self._now() % DAY) // 1000 + 1)


def _encoded(fields: Json) -> dict[str, str]:
    return {name: msgspec.json.encode(value).decode() for name, value in fields.items()}


def _shown(channel: str, last: Outcome, language: str, now: int) -> Json:
    return {
        "channel": channel,
        "kind": last.kind,
        "at": to_rfc3339(last.at),
        "tries": last.tries,
        "state": "retrying"
        if (last.retry_at or 0) + RETRY_GRACE > now
        else "failed"
        if last.error
        else "sent",
        "error": last.error,
        "detail": last.error and localize(Failure(last.error, last.status).reason, language),
        "retry_at": to_rfc3339(last.retry_at),
    }
