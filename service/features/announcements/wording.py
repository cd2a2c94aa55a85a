"""These word the news for a chat channel."""

from collections.abc import Mapping, Sequence

from domain.events import Event
from domain.messages import Message, msg, sentences
from domain.table.state import Table
from domain.tournament import events as e
from domain.tournament.standings import is_decided, standings
from domain.tournament.state import Round, Tournament
from projections.audit_wording import in_order
from service.features.announcements.sender import Said

PODIUM = 3
Names = Mapping[str, str]


def about_tournament(
    title: str, page: str, t: Tournament, event: Event, names: Names
) -> list[Said]:
    match event:
        case e.RoundPublished(number):
            heading = msg("“{name}”: round {round} has begun.", name=title, round=number)
            return [Said(heading, page), *_seating(t.round(number), names)]
        case e.ResultReported():
            return [Said(_result(title, t, event, names))]
        case e.RoundWithdrawn(number):
            words = msg("“{name}”: round {round} was withdrawn.", name=title, round=number)
        case e.StartDelayed():
            words = msg(
                "“{name}” has too few entrants to start. It starts once it has enough.", name=title
            )
        case _:
            words = sentences(msg("“{name}” is over.", name=title), _podium(t, names))
    return [Said(words, page)]


def about_game(table: Table, seats: Sequence[int], names: Sequence[str]) -> Message:
    game = table.rules.title
    if table.status == "active":
        return msg("{game}: waiting for {names}.", game=game, names=[names[n] for n in seats])
    if not table.result:
        return msg("{game}: the game was cancelled.", game=game)
    who = {str(seat): name for seat, name in enumerate(names)}
    places = in_order(dict(zip(who, table.result.places, strict=True)), who)
    return msg("{game}: the game is over. {places}.", game=game, places=places)


def _seating(round_: Round, names: Names) -> list[Said]:
    lines = [
        Said(
            msg("Table {table}: {names}", table=number, names=[names[n] for n in heat.entrants]),
            heat.game and f"/games/{heat.game}",
        )
        for number, heat in enumerate(round_.heats, start=1)
    ]
    byes = msg("Byes: {names}", names=[names[each] for each in round_.byes])
    return [*lines, Said(byes)] if round_.byes else lines


def _result(title: str, t: Tournament, result: e.ResultReported, names: Names) -> Message:
    seated = t.heat(result.round, result.table).entrants
    words = msg(
        "“{name}”, round {round}, table {table}: {places}.",
        name=title,
        round=result.round,
        table=result.table,
        places=in_order(dict(zip(seated, result.places, strict=True)), names, result.scores),
    )
    absent = [names[seated[seat]] for seat in result.absent]
    return sentences(words, msg("Didn’t turn up: {names}.", names=absent)) if absent else words


def _podium(t: Tournament, names: Names) -> Message:
    """Word the first three ranks on one line, since Discord would renumber a list with a tie."""
    rows = (row for row in standings(t) if row.played and row.rank <= PODIUM)
    ranks = {r.entrant: r.rank for r in rows if t.entrants[r.entrant].status != "disqualified"}
    if not (ranks and is_decided(t)):
        return msg("It ended without a winner.")
    return msg("The podium: {places}.", places=in_order(ranks, names))
