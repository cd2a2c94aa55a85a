"""Name the lists on which a game appears, each with the time by which it is sorted."""

from domain.catalogue import BUILT_IN, GAMES
from domain.events import Json
from domain.table.seating import board_of
from domain.table.state import Table
from domain.table.takeback import yet_to_agree
from projections.views import TO_PACK


def my_turn(player: str) -> str:
    return f"player:{player}:turn"


def my_calls(player: str) -> str:
    """Name the list of games that need an answer from a player, other than a move."""
    return f"player:{player}:calls"


def my_live(player: str) -> str:
    return f"player:{player}:live"


def my_past(player: str) -> str:
    return f"player:{player}:past"


def results(player: str, game: str, *, bots: bool, won: bool) -> str:
    """Name the list of a player's public wins or other games, against people or bots alone."""
    return f"player:{player}:{'won' if won else 'lost'}:{game}:{'bots' if bots else 'people'}"


def shelf(player: str | None, game: str, mode: str) -> str:
    """Name the list of one mode's finished public games, a player's or everybody's."""
    return f"player:{player}:public:{game}:{mode}" if player else f"archive:{game}:{mode}"


def shelves(player: str | None, game: str | None, mode: str | None) -> list[str]:
    """Name the shelves that a wider search merges, so that a game need not be on more lists."""
    return [
        shelf(player, rules.name, each)
        for rules in GAMES.values()
        for each in rules.modes
        if game in (None, rules.name) and mode in (None, each)
    ]


def lobby(status: str, game: str | None = None) -> str:
    return f"lobby:{status}:{game}" if game else f"lobby:{status}"


def contested(game: str) -> str:
    """Name the list of games that people are playing against each other, private ones too."""
    return f"contested:{game}"


def of_package(game: str) -> str:
    """Name the list of a package's tables, by which they are found if it goes or comes back."""
    return f"package:{game}"


def measured(game: str, board: str | None, options: Json, seats: int) -> str:
    """Name the list of archived games that statistics count, on one board or on any."""
    apart = (f":{options[name]}" for name, option in GAMES[game].options.items() if option.apart)
    return f"stats:{game}:{board or ''}:{options['mode']}:{seats}{''.join(apart)}"


def listings(table: Table) -> dict[str, int]:
    own = {} if table.terms.game in BUILT_IN else {of_package(table.terms.game): table.created_at}
    ended = table.status in ("finished", "cancelled") or table.terms.imported
    return own | _listings(table) | ({TO_PACK: table.updated_at} if ended else {})


def _listings(table: Table) -> dict[str, int]:
    if table.terms.imported:
        listed = table.creator and not table.deleted
        return {my_past(str(table.creator)): table.created_at} if listed else {}
    public = {} if table.hidden else _in_the_lobby(table) | _in_the_archive(table)
    guarded = {contested(table.terms.game): table.created_at} if table.contested else {}
    return _of_its_players(table) | _calls(table) | public | guarded


def _in_the_archive(table: Table) -> dict[str, int]:
    terms = table.terms
    if terms.visibility != "public" or table.status != "finished":
        return {}
    if terms.forked_from or terms.position is not None:
        return {}
    owners = [None, *_players(table)]
    shelved = (shelf(who, terms.game, terms.options["mode"]) for who in owners)
    boards = dict.fromkeys([None, board_of(table.rules, terms.options)])
    counted = (
        measured(terms.game, each, table.play.setting.options, terms.seats) for each in boards
    )
    return dict.fromkeys([*shelved, *_results(table), *counted], table.finished_at or 0)


def _results(table: Table) -> list[str]:
    """Return the lists of wins and losses, for those who had one seat among several.

    An admin can seat anybody in a tournament, so there it counts only for those who moved.
    """
    players, winners = _players(table), table.result.winners if table.result else ()
    return [
        results(player, table.terms.game, bots=len(players) == 1, won=seats[0] in winners)
        for player in players
        if len(seats := table.seats_of(player)) == 1 < len(table.seats)
        and (player in table.movers or not table.terms.tournament)
    ]


def _in_the_lobby(table: Table) -> dict[str, int]:
    """Rank by a time that no move changes, so that paging neither skips nor repeats a game."""
    terms = table.terms
    if terms.visibility != "public" or terms.hot_seat or table.status not in ("open", "active"):
        return {}
    if table.status == "open" and not table.open_seats:  # No stranger could join it.
        return {}
    return {lobby(table.status, game): table.created_at for game in (None, terms.game)}


def _of_its_players(table: Table) -> dict[str, int]:
    lists = {}
    waiting = {table.seats[n].player for n in table.waiting_for if not table.bot_at(n)}
    for player in _players(table):
        if table.status == "finished":
            lists[my_past(player)] = table.finished_at or 0
        elif player in waiting:
            lists[my_turn(player)] = table.updated_at
        elif table.status != "cancelled":
            lists[my_live(player)] = table.started_at or table.updated_at
    return lists


def _calls(table: Table) -> dict[str, int]:
    called = [seat for seat in table.seats if seat.absent and not seat.retired]
    if table.takeback:
        called += [table.seats[n] for n in yet_to_agree(table, table.takeback)]
    players = [seat.player for seat in called if seat.player and table.status == "active"]
    return {my_calls(player): table.updated_at for player in sorted([*players, *table.invited])}


def _players(table: Table) -> list[str]:
    return sorted({seat.player for seat in table.seats if seat.player})
