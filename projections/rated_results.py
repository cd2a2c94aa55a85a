"""Decide which results are rated, and for whom.

An admin can enter anybody in a tournament. So its results count only for those who took part by
an act of their own: in the tournament itself, or by a move in any of its games.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.table.state import Table
from domain.tournament.state import Heat, Tournament
from projections.ratings import Outcome, RatedGame


class GameResult(Struct, frozen=True):
    """This holds what one game's stream says about ratings."""

    version: int
    tournament: str | None
    movers: tuple[str, ...]
    outcome: Outcome | None  # It covers all seats, and is None if there was never a result to rate.
    sides: tuple[int, ...] = ()  # This gives each seat's side.


class TournamentResults(Struct, frozen=True):
    """This holds what one tournament's stream says about ratings."""

    version: int
    confirmed: tuple[str, ...]  # These players have said that they take part.
    in_a_hall: dict[str, Outcome]  # The keys are "round/table".
    games: dict[str, list[int]]  # It lists the seats that may be rated in every game ever made.


def game_result(table: Table) -> GameResult:
    tournament = table.terms.tournament.id if table.terms.tournament else None
    found = GameResult(table.version, tournament, tuple(table.movers), None)
    if not (table.finished_at and table.rated):
        return found
    private = table.terms.visibility == "private" or table.hidden
    void = Outcome(table.terms.game, table.version, table.finished_at, private, (), ())
    if table.struck or not table.result:
        return replace(found, outcome=void)
    side_of, seats = table.rules.side_of, range(len(table.seats))
    sides = tuple(side_of(table.play.state, seat) if side_of else seat for seat in seats)
    players, places = tuple(str(seat.player) for seat in table.seats), table.result.places
    outcome = replace(void, players=players, places=places, teams=_teams(sides, places))
    return replace(found, outcome=outcome, sides=sides)


def tournament_results(t: Tournament) -> TournamentResults:
    in_a_hall, games = dict[str, Outcome](), dict[str, list[int]]()
    for round_ in t.published if t.terms.rated else ():
        for table, heat in enumerate(round_.heats, start=1):
            if heat.game:
                games[heat.game] = _seats_that_count(t, heat)
            elif heat.places:
                in_a_hall[f"{round_.number}/{table}"] = _in_a_hall(t, heat, t.is_private(round_))
    games |= {heat.game: [] for round_ in t.withdrawn for heat in round_.heats if heat.game}
    confirmed = tuple(sorted({*t.confirmed.values()} - t.lapsed))
    return TournamentResults(t.version, confirmed, in_a_hall, games)


def lines_of(
    tournament: str, results: TournamentResults, games: Mapping[str, GameResult]
) -> Iterator[RatedGame]:
    """Yield each of a tournament's results, for those who took part."""
    for at, outcome in results.in_a_hall.items():
        yield RatedGame(f"{tournament}/{at}", outcome)
    willing = {*results.confirmed, *(player for each in games.values() for player in each.movers)}
    for game, found in games.items():
        if whole := found.outcome:
            seats = [n for n, player in enumerate(whole.players) if player in willing]
            counted = {*seats} & {*results.games[game]}
            yield RatedGame(game, _among(counted, whole, found.sides))


def _seats_that_count(t: Tournament, heat: Heat) -> list[int]:
    if t.struck or (heat.called_off and not heat.places):
        return []
    count = len(heat.entrants)
    return [seat for seat in range(count * t.seats_each) if seat % count not in heat.absent]


def _in_a_hall(t: Tournament, heat: Heat, private: bool) -> Outcome:
    """Rate the sides whose players have all confirmed their entries."""
    willing = [*map(t.willing, heat.played_by)]  # After a substitution, one may have claimed two.
    players = tuple(each if each and willing.count(each) == 1 else "" for each in willing)
    sides = [t.side_of(heat, seat) for seat in range(len(players))]
    left_out = {side for side, player in zip(sides, players, strict=True) if not player}
    seats = [seat for seat in _seats_that_count(t, heat) if sides[seat] not in left_out]
    places = (heat.places or ()) * t.seats_each
    return _among(seats, Outcome(t.game, 0, heat.finished_at, private, players, places), sides)


def _among(seats: Collection[int], whole: Outcome, sides: Sequence[int]) -> Outcome:
    """Return the outcome between these seats alone. It needs two sides."""
    kept = sorted(seats) if len({sides[seat] for seat in seats}) > 1 else []
    places = tuple(1 + sum(whole.places[other] < whole.places[n] for other in kept) for n in kept)
    teams = _teams([sides[seat] for seat in kept], places)
    return replace(whole, players=tuple(whole.players[n] for n in kept), places=places, teams=teams)


def _teams(sides: Sequence[int], places: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    """Group the seats by side, unless partners were placed apart or a side is a player short."""
    teams = dict[int, tuple[int, ...]]()
    for seat, side in enumerate(sides):
        teams[side] = (*teams.get(side, ()), seat)
    together = all(places[seat] == places[team[0]] for team in teams.values() for seat in team)
    even = len({len(team) for team in teams.values()}) == 1
    return tuple(teams.values()) if together and even and len(teams) < len(places) else ()
