from domain.table.commands import AddBot, Cancel, Decline, Leave
from domain.table.compound import Create, GiveSeat, Sit
from domain.table.seating import agree_terms
from service.features.boards.queries import BoardQueries
from service.features.games.access import by_the_rules
from service.features.games.challenges import Challenges
from service.features.games.commands import GameCommands
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.games.quota import NEW_GAMES, GameQuota
from service.features.games.rematch import Rematches
from service.features.games.requests import (
    CommandsPreviewRequest,
    CommandsRequest,
    NewBotRequest,
    NewGameRequest,
)
from service.features.games.views import GameView, PreviewView
from service.http import scopes
from service.http.requests import InviteRequest
from service.http.routes import Routes, signed_in
from service.http.viewer import Me, Viewer

routes = Routes("games", "Starting and playing games", scopes.PLAY)


@routes.post("/games", access=signed_in, limits=(NEW_GAMES,), status=201)
def create_game(
    games: GameCommands,
    queries: GameQueries,
    boards: BoardQueries,
    challenges: Challenges,
    quota: GameQuota,
    show: GamePresenter,
    me: Me,
    body: NewGameRequest,
) -> GameView:
    """Open a game. Its creator takes seat 0."""
    quota.require_room(me)
    game, ids, names = me.new_id(), body.challenge, body.challenge_names
    may_have_changed = ids or names or "board" in body.options
    if may_have_changed and (repeat := queries.terms(game)):
        return show.game(game, games.handle(game, Create(repeat), me), me)
    challenged = challenges.meant(me.id, ids, names)
    as_given = "clock", "hot_seat", "position", "visibility", "shuffle_seats", "rated"
    terms = agree_terms(
        *(body.game, body.options, body.seats),
        at_least=1 + len(body.bots) + len(challenged) if challenged else 1,
        board=boards.to_play_on(body.game, body.options, me.id),
        host=me.id,
        **{name: getattr(body, name) for name in as_given},
    )
    with challenges.counted(me.id, challenged):
        return show.game(game, games.handle(game, Create(terms, body.bots, challenged), me), me)


@routes.post("/games/<game>/join", access=by_the_rules, limits=(NEW_GAMES,))
def join_game(
    games: GameCommands,
    queries: GameQueries,
    quota: GameQuota,
    show: GamePresenter,
    me: Me,
    game: str,
    body: InviteRequest,
) -> GameView:
    """Take the lowest free seat. A full game starts."""
    quota.require_room(me, game)
    return show.game(game, games.handle(game, Sit(queries.is_invite(game, body.invite)), me), me)


@routes.post("/games/<game>/bots", access=by_the_rules)
def add_bot(
    games: GameCommands, show: GamePresenter, me: Me, game: str, body: NewBotRequest
) -> GameView:
    """Give a free or declined seat to a bot. Only the creator can."""
    command = GiveSeat(AddBot(body.level), body.instead_of)
    return show.game(game, games.handle(game, command, me), me)


@routes.post("/games/<game>/leave", access=by_the_rules)
def leave_game(games: GameCommands, show: GamePresenter, me: Me, game: str) -> GameView:
    """Give up my seat before the start. If the creator leaves, the game is cancelled."""
    return show.game(game, games.handle(game, Leave(me.id), me), me)


@routes.post("/games/<game>/decline", access=by_the_rules)
def decline_game(games: GameCommands, show: GamePresenter, me: Me, game: str) -> GameView:
    """Turn down a challenge or a rematch. The creator then says who gets the seat."""
    return show.game(game, games.handle(game, Decline(me.id), me), me)


@routes.post("/games/<game>/cancel", access=by_the_rules)
def cancel_game(games: GameCommands, show: GamePresenter, me: Me, game: str) -> GameView:
    """Cancel a game before the start. Only the creator can."""
    return show.game(game, games.handle(game, Cancel(), me), me)


@routes.post("/games/<game>/rematch", access=by_the_rules, limits=(NEW_GAMES,))
def join_rematch(rematches: Rematches, show: GamePresenter, me: Me, game: str) -> GameView:
    """Open the rematch of a finished game, or join it. The same players are challenged."""
    return show.game(*rematches.join(game, me), me)


@routes.post("/games/<game>/commands", access=by_the_rules)
def send_commands(
    games: GameCommands, show: GamePresenter, me: Me, game: str, body: CommandsRequest
) -> GameView:
    """Give one command, or several that are stored all or not at all."""
    table = games.handle(game, body.as_command(), me, expected_version=body.expected_version)
    return show.game(game, table, me, body.seat)


@routes.post("/games/<game>/preview", access=by_the_rules)
def preview_commands(
    games: GameQueries, show: GamePresenter, me: Viewer, game: str, body: CommandsPreviewRequest
) -> PreviewView:
    """Show what commands would do, up to the first die roll. Nothing is stored.

    In a game with secrets it says only whether the move is legal.
    """
    uow = games.preview(games.table(game, me.id), str(me.id), body.as_command(), ahead=body.ahead)
    return show.preview(uow, me, body.seat)
