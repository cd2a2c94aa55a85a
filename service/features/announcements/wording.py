"""These word the news for a chat channel."""

from collections.abc import Mapping, Sequence

from domain.events import Event
from domain.messages import Message, msg, sentences
from domain.table.state import Table
from domain.tournament import events as e
from domain.tournament.standings import is_decided, standings
from domain.tournament.state import Round, Tournament
from projections.audit_wording import in_order
from projections.tournament import table_views
from projections.tournament_views import TableView
from service.features.announcements.sender import Said

PODIUM = 3
Names = Mapping[str, str]


def about_tournament(
    title: str, page: str, t: Tournament, event: Event, names: Names
) -> list[Said]:
    match event:
        case e.RoundPublished(number):
            heading = msg("“{name}”: round {round} has begun.", name=title, round=number)
            return [Said(heading, page), *_seating(t, t.round(number), names)]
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


def _seating(t: Tournament, round_: Round, names: Names) -> list[Said]:
    def line(table: TableView) -> Said:
        title = msg("Table {number}", number=table.number)
        if stake := _stake(t, round_, table):
            title = msg("{table} ({stake})", table=title, stake=stake)
        words = msg("{table}: {names}", table=title, names=[names[n] for n in table.entrants])
        return Said(words, table.game and f"/games/{table.game}")

    lines = [*map(line, table_views(round_))]
    byes = msg("Byes: {names}", names=[names[each] for each in round_.byes])
    return [*lines, Said(byes)] if round_.byes else lines


def _stake(t: Tournament, round_: Round, table: TableView) -> Message | None:
    """Return what is played for at a table, where that is more than points."""
    if round_.stage == "final" and table.number > 1:
        return msg("for place {place}", place=len(round_.heats[0].entrants) + 1)
    if round_.stage == "final":
        return msg("Second final") if t.is_replay(round_) else msg("Final")
    if table.bracket:
        return msg("Winners’ bracket") if table.bracket == "winners" else msg("Losers’ bracket")
    return msg("Group {number}", number=table.group) if table.group else None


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
