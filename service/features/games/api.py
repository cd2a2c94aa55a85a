"""Routes that start and play games."""

from domain.events import Json
from domain.table.commands import AddBot
from domain.table.seating import agree_terms
from projections.log import event_view
from service.features.boards.queries import BoardQueries
from service.features.games.access import by_the_rules
from service.features.games.challenges import Challenges
from service.features.games.commands import GameCommands
from service.features.games.presenter import GamePresenter
from service.features.games.quota import NEW_GAMES, GameQuota
from service.features.games.rematch import Rematches
from service.features.games.schemas import CommandsSchema, NewBotSchema, NewGameSchema, TrialSchema
from service.features.games.views import GameView, PreviewView
from service.http import scopes
from service.http.limits import RateLimiter
from service.http.routes import Routes, signed_in
from service.http.schemas import InviteSchema
from service.http.viewer import Me

routes = Routes("games", "Starting and playing games", scopes.PLAY)


@routes.post(
    "/games", access=signed_in, limits=(NEW_GAMES,), body=NewGameSchema, idempotent=True, status=201
)
def create_game(
    games: GameCommands,
    boards: BoardQueries,
    challenges: Challenges,
    quota: GameQuota,
    limiter: RateLimiter,
    show: GamePresenter,
    me: Me,
    body: Json,
) -> GameView:
    """Open a game. Its creator takes seat 0."""
    bots, ids, names = body.pop("bots"), body.pop("challenge"), body.pop("challenge_names")
    quota.require_room(me)
    may_have_changed = ids or names or "board" in body["options"]
    if may_have_changed and (repeat := games.find(me.new_id())):
        return show.game(*games.create(me, repeat.terms, bots), me)
    challenged = challenges.meant(me.id, ids, names)
    terms = agree_terms(
        **body,
        host=me.id,
        at_least=1 + len(bots) + len(challenged) if challenged else 1,
        board=boards.to_play_on(body["game"], body["options"], me.id),
    )
    with challenges.counted(limiter, me.id, challenged):
        return show.game(*games.create(me, terms, bots, challenged), me)


@routes.post(
    "/games/<game>/join",
    access=by_the_rules,
    limits=(NEW_GAMES,),
    body=InviteSchema,
    idempotent=True,
)
def join_game(
    games: GameCommands, quota: GameQuota, show: GamePresenter, me: Me, game: str, body: Json
) -> GameView:
    """Take the lowest free seat. A full game starts."""
    quota.require_room(me, game)
    return show.game(game, games.join(game, me, body["invite"]), me)


@routes.post("/games/<game>/bots", access=by_the_rules, body=NewBotSchema, idempotent=True)
def add_bot(games: GameCommands, show: GamePresenter, me: Me, game: str, body: Json) -> GameView:
    """Give a free or declined seat to a bot. Only the creator can."""
    return show.game(game, games.give_seat(game, me, AddBot(body["level"]), body["instead_of"]), me)


@routes.post("/games/<game>/leave", access=by_the_rules, idempotent=True)
def leave_game(games: GameCommands, show: GamePresenter, me: Me, game: str) -> GameView:
    """Give up my seat before the start. If the creator leaves, the game is cancelled."""
    return show.game(game, games.leave(game, me), me)


@routes.post("/games/<game>/decline", access=by_the_rules, idempotent=True)
def decline_game(games: GameCommands, show: GamePresenter, me: Me, game: str) -> GameView:
    """Turn down a challenge or a rematch. The creator then says who gets the seat."""
    return show.game(game, games.decline(game, me), me)


@routes.post("/games/<game>/cancel", access=by_the_rules, idempotent=True)
def cancel_game(games: GameCommands, show: GamePresenter, me: Me, game: str) -> GameView:
    """Cancel a game before the start. Only the creator can."""
    return show.game(game, games.cancel(game, me), me)


@routes.post("/games/<game>/rematch", access=by_the_rules, limits=(NEW_GAMES,), idempotent=True)
def join_rematch(
    rematches: Rematches,
    quota: GameQuota,
    limiter: RateLimiter,
    show: GamePresenter,
    me: Me,
    game: str,
) -> GameView:
    """Open the rematch of a finished game, or join it. The same players are challenged."""
    quota.require_room(me, rematches.find(game)[0])
    return show.game(*rematches.join(game, me, limiter), me)


@routes.post("/games/<game>/commands", access=by_the_rules, body=CommandsSchema, idempotent=True)
def send_commands(
    games: GameCommands, show: GamePresenter, me: Me, game: str, body: Json
) -> GameView:
    """Give one command, or several that are stored all or not at all."""
    return show.game(game, games.play(game, me, body), me)


@routes.post("/games/<game>/preview", access=by_the_rules, body=TrialSchema)
def preview_commands(
    games: GameCommands, show: GamePresenter, me: Me, game: str, body: Json
) -> PreviewView:
    """See what commands would do. Stores nothing, and stops before the first die roll."""
    uow = games.preview(game, me.id, body)
    table, events = uow.table, [event_view(entry) for entry in uow.entries]
    position, words = table.rules.view(table.play), (show.outcome(uow, me), show.plan(uow, me))
    return PreviewView(table.version, position, events, table.result, *words)
