"""Words a letter as things stand when it is sent, and sends it."""

from werkzeug.urls import iri_to_uri

from domain.messages import msg
from domain.timestamps import to_rfc3339
from projections.board import board_view
from projections.language import localize
from projections.names import seat_names
from service.notices import mail, webhooks
from service.notices.formats import FORMATS
from service.notices.messages import ERRANDS, Notice, about_game, local_time
from service.notices.occasions import occasions, waited_seats
from service.storage.outbox import Letter
from service.wiring import Velodrome


class Courier:
    def __init__(self, velodrome: Velodrome, player: str, channel: str, letter: Letter) -> None:
        self._velodrome, self._player, self._channel = velodrome, player, channel
        self.kind, _, self._game = letter.topic.partition(" ")
        self._turn = letter.turn
        self._id = velodrome.seal("notice", player, letter.topic, str(letter.turn))
        self._wishes = velodrome.notices.preferences(player)
        self._origin = iri_to_uri(velodrome.settings.public_url or self._wishes.origin).rstrip("/")

    def send(self) -> bool:
        """False if the letter is out of date or no longer wanted. Raises a Failure."""
        message = self._wanted() and (self._about_game() if self._game else self._errand())
        if message:
            (self._mail if self._channel == "mail" else self._post)(message)
        return bool(message)

    def _wanted(self) -> bool:
        wishes = self._wishes
        if self.kind in ("verify", "reset"):
            fits = bool(wishes.verified_mail) == (self.kind == "reset")
            return bool(fits and wishes.mail and self._velodrome.settings.smtp_url)
        channels = self._velodrome.notices.channels(wishes)
        return self._channel in channels and wishes.wanted.get(self.kind, True)

    def _errand(self) -> Notice:
        path = "/settings"
        if self.kind == "verify":
            path = f"/verify-mail/{self._token('verify')}"
        elif self.kind == "reset":
            path = self._velodrome.sign_ins.reset_path(self._player)
        subject, text = (localize(words, self._wishes.language) for words in ERRANDS[self.kind])
        return Notice(self._id, subject, text, self._origin + path)

    def _about_game(self) -> Notice | None:
        velodrome, player, language = self._velodrome, self._player, self._wishes.language
        table, timekeeping = velodrome.games.find(self._game), velodrome.timekeeping
        if not table:
            return None
        left = timekeeping.time_left(table)
        if occasions(table, player, left, velodrome.now()).get(self.kind) != self._turn:
            return None
        deadline = due = None
        running = [seat for seat in waited_seats(table, player) if seat in left]
        if running and (clock := table.terms.clock):
            deadline = table.clocks.deadline(
                running[0], clock.pauses(player, timekeeping.pauses_of)
            )
            due = local_time(deadline, self._wishes.time_zone or "UTC", language)
        people = velodrome.players.names(seat.player for seat in table.seats)
        names = seat_names(board_view(table), people, language)
        subject, text = (
            localize(words, language, names) for words in about_game(self.kind, table, due)
        )
        link = f"{self._origin}/games/{self._game}"
        return Notice(self._id, subject, text, link, deadline=deadline)

    def _mail(self, message: Notice) -> None:
        velodrome, link = self._velodrome, None
        if self.kind not in ("verify", "reset"):
            link = f"{self._origin}/unsubscribe/{self._token('unsubscribe')}"
            footer = localize(msg("Stop these mails: {link}", link=link), self._wishes.language)
            message = message._replace(footer=f"\n{footer}\n")
        mail.send(velodrome.settings, self._wishes.mail or "", message, velodrome.now(), link)

    def _post(self, message: Notice) -> None:
        wishes, private = self._wishes, self._velodrome.settings.private_webhooks
        assert wishes.webhook_url
        assert wishes.webhook_secret
        if shape := FORMATS.get(wishes.webhook_format):
            webhooks.post(wishes.webhook_url, *shape(message), private=private)
            return
        data = {
            "id": message.id,
            "kind": self.kind,
            "player": self._player,
            "game": self._game or None,
            "text": message.text,
            "url": message.link,
            "deadline": to_rfc3339(message.deadline),
        }
        now = self._velodrome.now()
        webhooks.post_signed(wishes.webhook_url, data, wishes.webhook_secret, now, private=private)

    def _token(self, purpose: str) -> str:
        return self._velodrome.notices.token(purpose, self._player, self._wishes.mail or "")
