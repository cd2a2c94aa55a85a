from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from babel.dates import format_datetime

from domain.messages import Message, SeatName, msg, sentences
from domain.table.state import Table
from domain.tournament.state import Tournament


class Notice(NamedTuple):
    id: str  # It is the same on every try.
    subject: str  # It holds nothing that a user wrote.
    text: str
    link: str
    deadline: int | None = None


_AFTER_A_TIMEOUT = {
    "bot": msg("A bot plays for you until you take your seat back."),
    "forfeit": msg("You have forfeited."),
}


def about_account(kind: str, name: str) -> tuple[Message, Message]:
    """Return the subject and the text of a notice that concerns no game or tournament."""
    return {
        "test": (msg("A test from Velodrome"), msg("Your notices arrive here.")),
        "verify": (
            msg("Confirm your address for Velodrome"),
            msg(
                "Open this link to confirm your address. "
                "If you didn’t ask for it, ignore this mail."
            ),
        ),
        "reset": (
            msg("Reset your Velodrome password"),
            msg(
                "Open this link to choose a new password for the account “{name}”. "
                "If you didn’t ask for it, ignore this mail.",
                name=name,
            ),
        ),
        "renamed": (
            msg("Your name on Velodrome has changed"),
            msg("A moderator changed your name. You are now called “{name}”.", name=name),
        ),
        "report_waiting": (
            msg("A report on Velodrome"),
            msg("A player’s report waits for a moderator."),
        ),
    }[kind]


def about_game(kind: str, table: Table, deadline: str | None) -> tuple[Message, Message]:
    """Return a subject, and a text that makes sense without it."""
    game = table.rules.title
    subject = {
        "challenged": msg("You are challenged to a game of {game}.", game=game),
        "declined": msg("Your challenge to {game} was declined.", game=game),
        "game_started": msg("Your game of {game} has started.", game=game),
        "your_turn": msg("It’s your turn in {game}.", game=game),
        "time_low": msg("Your time is running out in {game}.", game=game),
        "timed_out": msg("Your time ran out in {game}.", game=game),
        "takeback": msg("A takeback in {game} needs your answer.", game=game),
        "rematch": msg("A rematch of {game} awaits you.", game=game),
        "game_over": msg("Your game of {game} is over.", game=game),
    }[kind]
    if table.status == "cancelled":
        subject = msg("Your game of {game} was cancelled.", game=game)
    seated = [SeatName(n) for n, seat in enumerate(table.seats) if not seat.free]
    more = [msg("At the table: {names}.", names=seated)]
    if kind == "declined":
        more.append(msg("You can give the seat to somebody else."))
    if kind == "timed_out" and table.terms.clock:
        more.insert(0, _AFTER_A_TIMEOUT[table.terms.clock.on_timeout])
    if table.status == "cancelled" and table.terms.tournament:
        more.append(msg("An admin called it off."))
    if table.corrections and table.result:
        more.append(msg("An admin corrected the result."))
    if table.result and table.result.winners:
        more.append(msg("First place: {names}.", names=[SeatName(n) for n in table.result.winners]))
    if table.result and table.result.is_draw:
        more.append(msg("It is a draw."))
    if deadline:
        more.append(msg("Move by {deadline}.", deadline=deadline))
    return subject, sentences(subject, *more)


def with_order(text: Message, called_off: Message | None) -> Message:
    """Add why the reader's standing order was called off, if it was."""
    if not called_off:
        return text
    return sentences(text, msg("Your standing order was called off:"), called_off)


def about_tournament(
    kind: str, t: Tournament, starts: str | None, askers: list[str]
) -> tuple[Message, Message]:
    """Return a subject and a text. `askers` are those who want the reader as their partner."""
    name = t.terms.name
    if kind == "tournament_waiting":
        text = msg(
            "“{name}” has too few entrants to start. It starts once it has enough.", name=name
        )
        return msg("Your tournament is waiting for entrants."), text
    more = [msg("It starts on {time}.", time=starts)] if starts else []
    if kind == "partner_request":
        asked = msg("{names} asked you to be their partner in “{name}”.", names=askers, name=name)
        answer = msg("Accept or decline on the tournament’s page.")
        return msg("You are asked to be a partner."), sentences(asked, *more, answer)
    if t.terms.check_in:
        more.append(msg("Check-in is open."))
    entered = msg("You are entered in “{name}”.", name=name)
    return msg("Your tournament starts soon."), sentences(entered, *more)


def from_an_admin(tournament: str, admin: str) -> tuple[Message, Message]:
    """Return a subject, and the line that goes above an admin's own words."""
    heading = msg("{admin} wrote to the entrants of “{name}”:", admin=admin, name=tournament)
    return msg("A message about your tournament"), heading


def in_a_digest(game: Message, names: list[str], deadline: str | None) -> Message:
    line = msg("{game}: {players}", game=game, players=names)
    return msg("{game} (move by {deadline})", game=line, deadline=deadline) if deadline else line


def local_time(at: int, zone: str, language: str) -> str:
    moment = datetime.fromtimestamp(at // 1000, ZoneInfo(zone))
    pattern = "M月d日(E) HH:mm" if language == "ja" else "E d MMM, HH:mm"
    return f"{format_datetime(moment, pattern, locale=language)} {moment:%Z}"
