"""These commands change notice settings, and queue the notices that are due."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from domain.events import Json
from domain.messages import Refusal
from domain.spans import DAY, SECOND
from domain.table.state import Table
from domain.tournament import messages
from domain.tournament.founding import reminder_due
from domain.tournament.state import Tournament
from projections import listings
from service.eventstore.outbox import Done, Outbox
from service.eventstore.projector import Projector
from service.eventstore.queues import NOTICES
from service.eventstore.streams import id_of, only
from service.eventstore.views import ViewStore
from service.features.accounts.queries import PlayerQueries
from service.features.announcements.games import GameAnnouncements
from service.features.clocks.queries import ClockQueries
from service.features.drafts.orders import StandingOrders
from service.features.games.store import Tables
from service.features.notices import occasions
from service.features.notices.store import NoticeStore, Preferences, box_of
from service.features.tournaments.store import Tournaments
from service.http.limits import Rate, RateLimiter
from service.outbound.webhooks import require_allowed
from service.runtime.clock import Now
from service.runtime.signer import Signer
from service.settings import Settings

A_DAY = {"verify": 3, "reset": 5, "test": 20, "report_waiting": 20, "renamed": 20}
REMEMBERED = 180 * DAY  # A sent notice is remembered this long, if its game never ends.


@dataclass(frozen=True)
class NoticeCommands:
    _store: NoticeStore
    _players: PlayerQueries
    _clocks: ClockQueries
    _orders: StandingOrders
    _channels: GameAnnouncements
    _projector: Projector
    _limiter: RateLimiter
    _outbox: Outbox
    _views: ViewStore
    _settings: Settings
    _signer: Signer
    _now: Now

    def save(self, player: str, changes: Json) -> None:
        before = self._store.preferences(player)
        changes = changes | {"kinds": before.kinds | changes.get("kinds", {})}
        new_url = changes.get("webhook_url", before.webhook_url) != before.webhook_url
        new_mail = changes.get("mail", before.mail) != before.mail
        if new_url:
            if url := changes["webhook_url"]:
                require_allowed(url, "webhook_url", private=self._settings.private_webhooks)
            changes |= {"webhook_secret": url and secrets.token_hex(24), "last_webhook": None}
        if new_mail:
            if changes["mail"]:
                self._allow_verification(player, changes["mail"])
            changes |= {"verified": None, "last_mail": None}
        self._store.save(player, changes, create=True)
        if new_mail and before.verified:
            self._store.unlist(player, before.verified)
        for channel, new in (("mail", new_mail), ("webhook", new_url)):
            if new:  # The new address is to be told of what is waiting.
                self._store.empty(box_of(player, channel))
        self._catch_up(player)
        if not self._players.names([player]):  # The account was erased while the URL was looked up.
            self._store.forget(player)
        elif new_mail and changes["mail"]:
            self._post_now(player, "mail", "verify")

    def ask_to_verify(self, player: str) -> None:
        wishes = self._store.preferences(player)
        if not wishes.mail or wishes.verified_mail:
            raise Refusal("nothing_to_verify", "You have no address that waits to be confirmed.")
        self._allow_verification(player, wishes.mail)
        self._post_now(player, "mail", "verify")

    def verify(self, token: str) -> None:
        player, address = self._holder("verify", token)
        self._store.confirm(player, address)
        self._catch_up(player)

    def unsubscribe(self, token: str) -> None:
        player, _ = self._holder("unsubscribe", token)
        self._store.save(player, {"by_mail": False})

    def ask_to_reset(self, name_or_address: str) -> None:
        """Mail a reset link for each account that has this name or this confirmed address.

        It is silent about whether there is such an account, an address, or any allowance left.
        """
        self._need_mail()
        named = (each.id for each in self._players.signing_in_as(name_or_address))
        for player in {*named, *self._store.owners(name_or_address)}:
            if self._store.preferences(player).verified_mail and self._spend("reset", player):
                self._post_now(player, "mail", "reset")

    def test(self, player: str) -> None:
        channels = self._store.preferences(player).channels(self._settings)
        if not channels:
            raise Refusal(
                "no_channel",
                "Turn on notices on a device, save a webhook or confirm a mail address first.",
            )
        if not self._spend("test", player):
            raise self._enough_for_today()
        for channel in channels:
            self._post_now(player, channel, "test")

    def tell(self, player: str, kind: Literal["report_waiting", "renamed"]) -> None:
        """Queue a notice on each of a player's channels, unless today's allowance is spent.

        It replaces any notice of the same kind that has yet to be sent.
        """
        wishes = self._store.preferences(player)
        channels = wishes.channels(self._settings)
        if channels and wishes.wanted.get(kind, True) and self._spend(kind, player):
            for channel in channels:
                self._post_now(player, channel, kind)

    def job(self, streams: Sequence[str]) -> dict[str, Done]:
        """Queue what these streams call for. Each is due again when a reminder could be."""
        replayers = self._projector.replayers  # This process has folded the streams for the views.
        games = replayers[Tables.kind].states(only(Tables.kind, streams))
        # Nobody is told of a turn that their standing order takes.
        tables = self._orders.play({id_of(stream): game.table for stream, game in games.items()})
        self._channels.look_at(tables)
        done = self._notify_players({Tables.stream(game): each for game, each in tables.items()})
        cups = replayers[Tournaments.kind].states(only(Tournaments.kind, streams))
        return done | {s: self._notify_entrants(id_of(s), c.tournament) for s, c in cups.items()}

    def _notify_players(self, tables: Mapping[str, Table]) -> dict[str, Done]:
        now, done = self._now(), {}
        people = {
            stream: {*table.invited, *(seat.player for seat in table.seats if seat.player)}
            for stream, table in tables.items()
        }
        saved = self._store.having_preferences(list(set[str]().union(*people.values())))
        wishes = {player: self._store.preferences(player) for player in saved}
        listening = {player for player in saved if wishes[player].channels(self._settings)}
        for stream, table in tables.items():
            here, waits = people[stream] & listening, []
            left = self._clocks.time_left(table) if here else {}
            for player in here:
                due = occasions.occasions(table, player, left, now)
                self._post(player, wishes[player], id_of(stream), due)
                waits += occasions.until_reminder(table, player, left)
            done[stream] = Done(table.version, now + min(waits) if waits else None)
        return done

    def _notify_entrants(self, tournament: str, t: Tournament) -> Done:
        now, reminder = self._now(), reminder_due(t)
        due = occasions.tournament_occasions(t, now)
        for player in self._store.having_preferences(list(due)):
            self._post(player, self._store.preferences(player), tournament, due[player])
        subjects = [f"{tournament}/{each.id}" for each in messages.recent(t, now)]
        for player in self._store.having_preferences([*messages.readers(t)]) if subjects else ():
            wishes = self._store.preferences(player)
            for subject in subjects:
                self._post(player, wishes, subject, {"tournament_message": 0})
        return Done(t.version, reminder if reminder and reminder > now else None)

    def _post(self, player: str, wishes: Preferences, subject: str, due: dict[str, int]) -> None:
        now, over = self._now(), "game_over" in due
        keep = now + (occasions.RESULT_IS_NEWS if over else REMEMBERED)
        outdated = [f"{kind} {subject}" for kind in occasions.GAME_KINDS if kind not in due]
        for channel in wishes.channels(self._settings):
            box = box_of(player, channel)
            if over:
                self._store.drop(box, *outdated)
            for kind, sequence in due.items():
                if not wishes.wanted[kind]:
                    continue
                if channel == "mail" and wishes.digest and kind in occasions.IN_A_DIGEST:
                    at = occasions.next_digest(now, wishes.digest_hour, wishes.time_zone)
                    self._store.post(box, f"digest {at}", 0, at, at)
                else:
                    self._store.post(box, f"{kind} {subject}", sequence, now, keep)

    def _catch_up(self, player: str) -> None:
        """Have a worker look at the games that were waiting before the player could be told."""
        if self._store.preferences(player).channels(self._settings):
            lists = listings.my_turn(player), listings.my_calls(player)
            games = self._views.possibly_on(Tables.kind, *lists)
            self._outbox.add(NOTICES, map(Tables.stream, games), self._now())

    def _post_now(self, player: str, channel: str, kind: str) -> None:
        box, now = box_of(player, channel), self._now()
        self._store.drop(box, kind)
        self._store.post(box, kind, secrets.randbits(48), now, now)

    def _holder(self, purpose: str, token: str) -> tuple[str, str]:
        player, _, proof = token.partition(".")
        address = self._store.preferences(player).mail
        if address and self._signer.matches(proof, purpose, player, address):
            return player, address
        raise Refusal("invalid_link", "This link is incomplete, or the address has been changed.")

    def _need_mail(self) -> None:
        if not self._settings.smtp_url:
            raise Refusal("mail_unavailable", "This server sends no mail.")

    def _allow_verification(self, player: str, address: str) -> None:
        self._need_mail()
        # The allowance is also counted by mailbox, however it is spelled and whoever asks.
        local, _, domain = address.lower().partition("@")
        if not self._spend("verify", player, f"{local.split('+')[0].replace('.', '')}@{domain}"):
            raise self._enough_for_today()

    def _spend(self, kind: str, *who: str) -> bool:
        rate = Rate(f"notices-{kind}", DAY // SECOND, player=A_DAY[kind], shared=True)
        return not self._limiter.spend(rate, self._now(), *who)

    def _enough_for_today(self) -> Refusal:
        refusal = Refusal("rate_limited", "No more of these can be sent today. Try again tomorrow.")
        return refusal.with_facts(retry_after=(DAY - self._now() % DAY) // 1000 + 1)
