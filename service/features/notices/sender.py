"""This job delivers players' notices. Each is worded as things stand when it is sent."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple
from urllib.parse import urlsplit

from werkzeug.urls import iri_to_uri

from domain.messages import Message, msg, plural
from domain.table import timing
from domain.table.state import Table
from domain.timestamps import to_millis, to_rfc3339
from domain.tournament.messages import readers
from projections.language import localize
from projections.names import seat_names
from projections.overview import overview_of
from service.eventstore.outbox import Done
from service.features.accounts.queries import PlayerQueries
from service.features.accounts.sign_ins import SignInCommands
from service.features.accounts.store import Blocks
from service.features.clocks.queries import ClockQueries
from service.features.drafts.queries import DraftQueries
from service.features.games.queries import MOST_WAITING, GameQueries
from service.features.games.store import Tables
from service.features.notices import occasions, wording
from service.features.notices.devices import Devices
from service.features.notices.formats import FORMATS, requests_for
from service.features.notices.store import NoticeStore, Outcome, Preferences, box_of
from service.features.notices.wording import Notice
from service.features.tournaments.store import MessageTexts, Tournaments
from service.outbound import mail, push, webhooks
from service.outbound.delivery import RETRY_SECONDS, Attempt, Delivery, DeliveryQueue
from service.runtime.clock import Now
from service.runtime.signer import Signer
from service.settings import Settings

LEASE = 60_000  # These milliseconds are more than any one try takes.
MOST_DIGESTED = 100
LONGEST_PUSH = 600  # This is in characters. A push service takes only 4 KB.
_LINKS = ("verify", "reset")  # These are mailed even to somebody who has turned notices off.


class _Recipient(NamedTuple):
    player: str
    wishes: Preferences
    site: str  # Their links begin with this.

    def say(self, words: Message, names: Sequence[str] = ()) -> str:
        return localize(words, self.wishes.language, names)

    def time(self, at: int | None) -> str | None:
        zone = self.wishes.time_zone or "UTC"
        return wording.local_time(at, zone, self.wishes.language) if at else None


@dataclass(frozen=True)
class NoticeDeliveries:
    _store: NoticeStore
    _queue: DeliveryQueue
    _devices: Devices
    _tables: Tables
    _games: GameQueries
    _drafts: DraftQueries
    _tournaments: Tournaments
    _texts: MessageTexts
    _blocks: Blocks
    _clocks: ClockQueries
    _players: PlayerQueries
    _sign_ins: SignInCommands
    _settings: Settings
    _signer: Signer
    _now: Now

    def job(self, boxes: Sequence[str]) -> dict[str, Done]:
        """Deliver all at once. Each box settles its own outbox entry, so none is reported."""
        with ThreadPoolExecutor(len(boxes)) as threads:
            list(threads.map(self.deliver, boxes))
        return {}

    def deliver(self, box: str) -> None:
        _, player, channel = box.split(":")
        wishes = self._store.preferences(player)
        address = {"mail": wishes.mail, "webhook": wishes.webhook_url}.get(channel, box) or ""
        sender = _Sender(self._store, player, channel, partial(self._send, player, channel))
        failed, busy_until = self._queue.drain(sender, address)
        # After a failure, the box's other deliveries would fare no better for a while.
        pause = self._now() + RETRY_SECONDS[0] * 1000 if failed else busy_until
        self._store.settle(box, self._now(), pause)

    def _send(self, player: str, channel: str, delivery: Delivery) -> bool:
        """Word a notice and send it. Return False if it is no longer wanted, or no longer true."""
        wishes, sequence = self._store.preferences(player), delivery.sequence
        kind, _, subject = delivery.topic.partition(" ")
        if not self._wanted(kind, channel, wishes):
            return False
        site = iri_to_uri(self._settings.public_url or wishes.origin).rstrip("/")
        to = _Recipient(player, wishes, site)
        id = self._signer.sign("notice", player, delivery.topic, str(sequence))
        if not subject:
            notice = self._about_account(to, id, kind)
        elif kind == "digest":
            notice = self._digest(to, id, int(subject))
        elif kind == "tournament_message":
            notice = self._from_an_admin(to, id, *subject.split("/"))
        elif kind in occasions.TOURNAMENT_KINDS:
            notice = self._about_tournament(to, id, kind, subject, sequence)
        else:
            notice = self._about_game(to, id, kind, subject, sequence)
        if not notice:
            return False
        if channel == "mail":
            self._mail(to, notice, kind)
        elif channel == "push":
            self._push(to, notice, subject or kind)
        else:
            self._post(to, notice, kind, subject)
        return True

    def _wanted(self, kind: str, channel: str, wishes: Preferences) -> bool:
        if kind in _LINKS:
            fits = bool(wishes.verified_mail) == (kind == "reset")
            return bool(fits and wishes.mail and self._settings.smtp_url)
        return channel in wishes.channels(self._settings) and wishes.wanted.get(kind, True)

    def _about_account(self, to: _Recipient, id: str, kind: str) -> Notice | None:
        path = "/settings"
        if kind == "report_waiting":
            if not self._players.is_moderator(to.player) or self._players.is_banned(to.player):
                return None
            path = "/moderation"
        elif kind == "verify":
            path = f"/verify-mail/{self._token(to, 'verify')}"
        elif kind == "reset":
            path = self._sign_ins.reset_path(to.player)
        name = self._players.names([to.player]).get(to.player, "")
        subject, text = map(to.say, wording.about_account(kind, name))
        return Notice(id, subject, text, to.site + path)

    def _about_game(
        self, to: _Recipient, id: str, kind: str, game: str, sequence: int
    ) -> Notice | None:
        if not (table := self._tables.find(game)):
            return None
        left = self._clocks.time_left(table)
        if occasions.occasions(table, to.player, left, self._now()).get(kind) != sequence:
            return None
        deadline, names = self._deadline(to, table), self._names(to, table)
        subject, text = wording.about_game(kind, table, to.time(deadline))
        if kind == "your_turn":
            text = wording.with_order(text, self._drafts.why_called_off(game, table, to.player))
        link = f"{to.site}/games/{game}"
        return Notice(id, to.say(subject, names), to.say(text, names), link, deadline)

    def _digest(self, to: _Recipient, id: str, at: int) -> Notice | None:
        scheduled = occasions.next_digest(at - 1000, to.wishes.digest_hour, to.wishes.time_zone)
        if not to.wishes.digest or at != scheduled:  # The player has chosen otherwise since.
            return None
        waiting = self._games.awaiting(to.player, MOST_WAITING).items()
        games = [game for game, overview in waiting if overview.awaits(to.player) == "move"]
        count = plural(
            "It’s your turn in {count} game.", "It’s your turn in {count} games.", len(games)
        )
        lines = [subject := to.say(count)]
        for game in games[:MOST_DIGESTED]:
            table = self._tables.load(game)
            due = to.time(self._deadline(to, table))
            line = wording.in_a_digest(table.rules.title, self._names(to, table), due)
            line = wording.with_order(line, self._drafts.why_called_off(game, table, to.player))
            lines.append(f"{to.say(line)}\n{to.site}/games/{game}")
        return Notice(id, subject, "\n\n".join(lines), f"{to.site}/") if games else None

    def _names(self, to: _Recipient, table: Table) -> list[str]:
        game = overview_of(table)
        return seat_names(game, self._players.names(game.players).marked(), to.wishes.language)

    def _deadline(self, to: _Recipient, table: Table) -> int | None:
        for seat in occasions.waited_seats(table, to.player):
            if table.terms.clock and seat in table.clocks.running:
                return timing.deadline(table, seat, self._now(), self._clocks.pauses_of)
        return None

    def _about_tournament(
        self, to: _Recipient, id: str, kind: str, tournament: str, sequence: int
    ) -> Notice | None:
        t = self._tournaments.load(tournament)
        if occasions.tournament_occasions(t, self._now())[to.player].get(kind) != sequence:
            return None
        starts = to_millis(t.terms.starts_at) if t.terms.starts_at else None
        pairs = (p for p in occasions.partner_requests(t).values() if p.awaited == to.player)
        ids = {player for pair in pairs for player in pair.players} - {to.player}
        askers = sorted(self._players.names(ids).marked().values())
        subject, text = map(to.say, wording.about_tournament(kind, t, to.time(starts), askers))
        return Notice(id, subject, text, f"{to.site}/tournaments/{tournament}", starts)

    def _from_an_admin(
        self, to: _Recipient, id: str, tournament: str, message: str
    ) -> Notice | None:
        t, text = self._tournaments.load(tournament), self._texts.of(tournament).get(message)
        [admin] = (each.admin for each in t.messages if each.id == message)
        unwanted = self._blocks.has(to.player, admin) or self._players.is_banned(admin)
        if not text or unwanted or to.player not in readers(t):
            return None
        name = self._players.names([admin]).marked().get(admin, "")
        subject, heading = map(to.say, wording.from_an_admin(t.terms.name, name))
        return Notice(id, subject, f"{heading}\n{text}", f"{to.site}/tournaments/{tournament}")

    def _mail(self, to: _Recipient, notice: Notice, kind: str) -> None:
        text, link = f"{notice.text}\n\n{notice.link}\n", None
        if kind not in _LINKS:
            link = f"{to.site}/unsubscribe/{self._token(to, 'unsubscribe')}"
            footer = to.say(msg("Stop these mails: {link}", link=link))
            text += f"\n{footer}\n"
        message = mail.Mail(notice.id, to.wishes.mail or "", notice.subject, text, link)
        mail.send(self._settings, message, self._now())

    def _push(self, to: _Recipient, notice: Notice, tag: str) -> None:
        """Push a notice. A push service keeps, and a device shows, only the latest with a `tag`."""
        data = {
            "title": notice.subject,
            "body": notice.text.removeprefix(notice.subject).strip()[:LONGEST_PUSH],
            "path": urlsplit(notice.link).path,
            "tag": tag,
            "waiting": self._games.count_awaiting(to.player),
        }
        # A tournament that is late still has its old start as its deadline.
        stale_at = notice.deadline if (notice.deadline or 0) > self._now() else None
        contact = push.contact(to.site, self._settings.mail_from)
        self._devices.send(to.player, notice.id, push.Push(data, tag, stale_at, contact))

    def _post(self, to: _Recipient, notice: Notice, kind: str, subject: str) -> None:
        url, private = to.wishes.webhook_url or "", self._settings.private_webhooks
        if to.wishes.webhook_format in FORMATS:
            for body, headers in requests_for(notice, to.wishes.webhook_format):
                webhooks.post(url, body, headers, private=private)
            return
        data = {
            "id": notice.id,
            "kind": kind,
            "player": to.player,
            "game": subject if kind in occasions.GAME_KINDS else None,
            "tournament": subject.partition("/")[0] if kind in occasions.TOURNAMENT_KINDS else None,
            "text": notice.text,
            "url": notice.link,
            "deadline": to_rfc3339(notice.deadline),
        }
        secret = to.wishes.webhook_secret or ""
        webhooks.post_signed(url, data, secret, self._now(), private=private)

    def _token(self, to: _Recipient, purpose: str) -> str:
        return f"{to.player}.{self._signer.sign(purpose, to.player, to.wishes.mail or '')}"


@dataclass
class _Sender:
    """The delivery queue drains one box through this."""

    store: NoticeStore
    player: str
    channel: str
    send: Callable[[Delivery], bool]

    def take(self, now: int) -> Delivery | None:
        return self.store.take(box_of(self.player, self.channel), now, now + LEASE)

    def settle(self, delivery: Delivery, attempt: Attempt | None) -> None:
        due = (attempt and attempt.retry_at) or 0
        self.store.put_back(box_of(self.player, self.channel), delivery, due)
        if attempt:
            failure, kind = attempt.failure, delivery.topic.partition(" ")[0]
            code, status = (failure.code, failure.status) if failure else (None, None)
            outcome = Outcome(attempt.at, kind, delivery.tries, code, status, attempt.retry_at)
            self.store.save(self.player, {f"last_{self.channel}": outcome})
