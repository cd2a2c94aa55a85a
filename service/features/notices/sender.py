"""Delivering a player's notices. Each is worded as things stand when it is sent."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from urllib.parse import urlsplit

from werkzeug.urls import iri_to_uri

from domain.messages import msg, plural
from domain.table import timing
from domain.table.state import Table
from domain.timestamps import to_millis, to_rfc3339
from projections.language import localize
from projections.names import seat_names
from projections.overview import overview_of
from service.eventstore.outbox import Done
from service.features.accounts.queries import PlayerQueries
from service.features.accounts.sign_ins import SignInCommands
from service.features.clocks.queries import ClockQueries
from service.features.games.queries import MOST_WAITING, GameQueries
from service.features.games.store import Tables
from service.features.notices.devices import Devices
from service.features.notices.formats import FORMATS
from service.features.notices.occasions import (
    GAME_KINDS,
    TOURNAMENT_KINDS,
    next_digest,
    occasions,
    partner_requests,
    tournament_occasions,
    waited_seats,
)
from service.features.notices.store import NoticeStore, Outcome, Preferences
from service.features.notices.wording import (
    Notice,
    about_account,
    about_game,
    about_tournament,
    in_a_digest,
    local_time,
)
from service.features.tournaments.store import Tournaments
from service.outbound import mail, push, webhooks
from service.outbound.delivery import RETRY_SECONDS, Attempt, Delivery, DeliveryQueue
from service.runtime.clock import Now
from service.runtime.signer import Signer
from service.settings import Settings

LEASE = 60_000  # longer than any one try
MOST_DIGESTED = 100
LONGEST_PUSH = 600  # characters, since a push service takes only 4 KB
_LINKS = ("verify", "reset")  # sent by mail, even to somebody who has turned notices off


@dataclass(frozen=True)
class NoticeDeliveries:
    store: NoticeStore
    queue: DeliveryQueue
    devices: Devices
    tables: Tables
    games: GameQueries
    tournaments: Tournaments
    clocks: ClockQueries
    players: PlayerQueries
    sign_ins: SignInCommands
    settings: Settings
    signer: Signer
    now: Now

    def job(self, boxes: Sequence[str]) -> dict[str, Done]:
        """Deliver all at once. Each box settles its own outbox entry, so none is reported."""
        with ThreadPoolExecutor(len(boxes)) as threads:
            list(threads.map(self.deliver, boxes))
        return {}

    def deliver(self, box: str) -> None:
        _, player, channel = box.split(":")
        wishes = self.store.preferences(player)
        address = {"mail": wishes.mail, "webhook": wishes.webhook_url}.get(channel, box) or ""
        failed, busy_until = self.queue.drain(_Sender(self, box, player, channel), address)
        # After a failure, the box's other deliveries would fare no better for a while.
        pause = self.now() + RETRY_SECONDS[0] * 1000 if failed else busy_until
        self.store.settle(box, self.now(), pause)


@dataclass(frozen=True)
class _Sender:
    using: NoticeDeliveries
    box: str
    player: str
    channel: str

    def take(self, now: int) -> Delivery | None:
        return self.using.store.take(self.box, now, now + LEASE)

    def send(self, delivery: Delivery) -> bool:
        wishes = self.using.store.preferences(self.player)
        kind, _, subject = delivery.topic.partition(" ")
        if not self._wanted(kind, wishes):
            return False
        notice_id = self.using.signer.sign(
            "notice", self.player, delivery.topic, str(delivery.sequence)
        )
        if not subject:
            notice = self._about_the_account(notice_id, kind, wishes)
        elif kind == "digest":
            notice = self._digest(notice_id, int(subject), wishes)
        else:
            about = self._about_tournament if kind in TOURNAMENT_KINDS else self._about_game
            notice = about(notice_id, kind, subject, delivery.sequence, wishes)
        if not notice:
            return False
        if self.channel == "mail":
            self._mail(notice, kind, wishes)
        elif self.channel == "push":
            self._push(notice, subject or kind, wishes)
        else:
            self._post(notice, kind, subject, wishes)
        return True

    def settle(self, delivery: Delivery, attempt: Attempt | None) -> None:
        self.using.store.put_back(self.box, delivery, (attempt and attempt.retry_at) or 0)
        if attempt:
            failure, kind = attempt.failure, delivery.topic.partition(" ")[0]
            code, status = (failure.code, failure.status) if failure else (None, None)
            outcome = Outcome(attempt.at, kind, delivery.tries, code, status, attempt.retry_at)
            self.using.store.save(self.player, {f"last_{self.channel}": outcome})

    def _wanted(self, kind: str, wishes: Preferences) -> bool:
        if kind in _LINKS:
            fits = bool(wishes.verified_mail) == (kind == "reset")
            return bool(fits and wishes.mail and self.using.settings.smtp_url)
        listening = self.channel in wishes.channels(self.using.settings)
        return listening and wishes.wanted.get(kind, True)

    def _about_the_account(self, notice_id: str, kind: str, wishes: Preferences) -> Notice | None:
        path, players = "/settings", self.using.players
        if kind == "report_waiting":
            if not players.is_moderator(self.player) or players.is_banned(self.player):
                return None
            path = "/moderation"
        elif kind == "verify":
            path = f"/verify-mail/{self._token('verify', wishes)}"
        elif kind == "reset":
            path = self.using.sign_ins.reset_path(self.player)
        name = players.names([self.player]).get(self.player, "")
        subject, text = (localize(words, wishes.language) for words in about_account(kind, name))
        return Notice(notice_id, subject, text, self._link(path, wishes))

    def _about_game(
        self, notice_id: str, kind: str, game: str, sequence: int, wishes: Preferences
    ) -> Notice | None:
        """None if it is no longer true."""
        table, clocks, language = self.using.tables.find(game), self.using.clocks, wishes.language
        left = clocks.time_left(table) if table else {}
        if not table or occasions(table, self.player, left, self.using.now()).get(kind) != sequence:
            return None
        deadline, due = self._deadline(table, wishes)
        names = self._names(table, wishes)
        subject, text = (localize(words, language, names) for words in about_game(kind, table, due))
        return Notice(notice_id, subject, text, self._link(f"/games/{game}", wishes), deadline)

    def _digest(self, notice_id: str, at: int, wishes: Preferences) -> Notice | None:
        """None if no game waits any more, or the player has chosen otherwise since."""
        if not wishes.digest or at != next_digest(at - 1000, wishes.digest_hour, wishes.time_zone):
            return None
        waiting = self.using.games.awaiting(self.player, MOST_WAITING).items()
        games = [game for game, overview in waiting if overview.awaits(self.player) == "move"]
        count = plural(
            "It’s your turn in {count} game.", "It’s your turn in {count} games.", len(games)
        )
        lines = [subject := localize(count, wishes.language)]
        for game in games[:MOST_DIGESTED]:
            table = self.using.tables.load(game)
            due = self._deadline(table, wishes)[1]
            line = in_a_digest(table.rules.title, self._names(table, wishes), due)
            lines.append(
                f"{localize(line, wishes.language)}\n{self._link(f'/games/{game}', wishes)}"
            )
        link = self._link("/", wishes)
        return Notice(notice_id, subject, "\n\n".join(lines), link) if games else None

    def _names(self, table: Table, wishes: Preferences) -> list[str]:
        overview = overview_of(table)
        return seat_names(
            overview, self.using.players.names(overview.players).marked(), wishes.language
        )

    def _deadline(self, table: Table, wishes: Preferences) -> tuple[int | None, str | None]:
        """The moment, and how it reads to the player."""
        running = [
            seat for seat in waited_seats(table, self.player) if seat in table.clocks.running
        ]
        if not running or not table.terms.clock:
            return None, None
        deadline = timing.deadline(table, running[0], self.using.now(), self.using.clocks.pauses_of)
        return deadline, local_time(deadline, wishes.time_zone or "UTC", wishes.language)

    def _about_tournament(
        self, notice_id: str, kind: str, tournament: str, sequence: int, wishes: Preferences
    ) -> Notice | None:
        t, language = self.using.tournaments.load(tournament), wishes.language
        if tournament_occasions(t, self.using.now())[self.player].get(kind) != sequence:
            return None
        starts = to_millis(t.terms.starts_at) if t.terms.starts_at else None
        when = local_time(starts, wishes.time_zone or "UTC", language) if starts else None
        ids = [asker for asked, asker in partner_requests(t).values() if asked == self.player]
        askers = sorted(self.using.players.names(ids).marked().values())
        worded = about_tournament(kind, t, when, askers)
        subject, text = (localize(words, language) for words in worded)
        link = self._link(f"/tournaments/{tournament}", wishes)
        return Notice(notice_id, subject, text, link, starts)

    def _mail(self, notice: Notice, kind: str, wishes: Preferences) -> None:
        text, link = f"{notice.text}\n\n{notice.link}\n", None
        if kind not in _LINKS:
            link = self._link(f"/unsubscribe/{self._token('unsubscribe', wishes)}", wishes)
            footer = localize(msg("Stop these mails: {link}", link=link), wishes.language)
            text += f"\n{footer}\n"
        message = mail.Mail(notice.id, wishes.mail or "", notice.subject, text, link)
        mail.send(self.using.settings, message, self.using.now())

    def _push(self, notice: Notice, tag: str, wishes: Preferences) -> None:
        """A push service keeps, and a device shows, only the latest notice with one `tag`."""
        data = {
            "title": notice.subject,
            "body": notice.text.removeprefix(notice.subject).strip()[:LONGEST_PUSH],
            "path": urlsplit(notice.link).path,
            "tag": tag,
            "waiting": self.using.games.count_awaiting(self.player),
        }
        # A tournament that is late still has its old start as its deadline.
        stale_at = notice.deadline if (notice.deadline or 0) > self.using.now() else None
        contact = push.contact(self._link("", wishes), self.using.settings.mail_from)
        self.using.devices.send(self.player, notice.id, push.Push(data, tag, stale_at, contact))

    def _post(self, notice: Notice, kind: str, subject: str, wishes: Preferences) -> None:
        url, private = wishes.webhook_url or "", self.using.settings.private_webhooks
        if formatted := FORMATS.get(wishes.webhook_format):
            webhooks.post(url, *formatted(notice), private=private)
            return
        data = {
            "id": notice.id,
            "kind": kind,
            "player": self.player,
            "game": subject if kind in GAME_KINDS else None,
            "tournament": subject if kind in TOURNAMENT_KINDS else None,
            "text": notice.text,
            "url": notice.link,
            "deadline": to_rfc3339(notice.deadline),
        }
        webhooks.post_signed(
            url, data, wishes.webhook_secret or "", self.using.now(), private=private
        )

    def _link(self, path: str, wishes: Preferences) -> str:
        return iri_to_uri(self.using.settings.public_url or wishes.origin).rstrip("/") + path

    def _token(self, purpose: str, wishes: Preferences) -> str:
        return f"{self.player}.{self.using.signer.sign(purpose, self.player, wishes.mail or '')}"
