from typing import Annotated

from domain.events import Json
from domain.messages import not_found
from domain.table.clock import ClockTerms
from domain.table.commands import Hold, Release
from domain.table.compound import GiveSeat
from projections.views import View, about
from service.features.accounts.queries import PersonView, PlayerQueries, people, person
from service.features.accounts.store import Blocks
from service.features.games.access import by_the_rules
from service.features.games.challenges import Challenges
from service.features.games.commands import GameCommands
from service.features.games.presenter import GamePresenter, for_rating
from service.features.games.queries import GameQueries
from service.features.games.requests import NewChallengeRequest
from service.features.games.views import GameView
from service.http import scopes
from service.http.routes import Routes, signed_in
from service.http.viewer import Me, Player

routes = Routes("challenges", "Holding a seat for a player, and blocking one", scopes.PLAY)


class ChallengeView(View, frozen=True, rename={"sender": "from"}):
    game: str
    sender: PersonView
    rematch: bool
    game_name: Annotated[str, about("Which game it is, such as `spokes`.")]
    options: Json
    seats: int
    clock: ClockTerms | None
    rated: Annotated[bool, about("Whether it will be rated, once people fill its seats.")]


class ChallengeListView(View, frozen=True):
    challenges: list[ChallengeView]


class BlocksView(View, frozen=True):
    blocked: list[PersonView]


@routes.get("/me/challenges", access=signed_in)
def list_challenges(games: GameQueries, players: PlayerQueries, me: Me) -> ChallengeListView:
    """List the challenges that wait for my answer, oldest first. Join the game to accept one."""
    overviews = games.challenging(me.id)
    names = players.names(overview.host for overview in overviews.values())
    challenges = [
        ChallengeView(
            game=game,
            sender=person(overview.host or "", names, me),
            rematch=me.id in overview.rematch_guests,
            game_name=overview.game,
            options=overview.options,
            seats=len(overview.seats),
            clock=overview.clock,
            rated=for_rating(overview),
        )
        for game, overview in overviews.items()
    ]
    return ChallengeListView(challenges)


@routes.post("/games/<game>/challenges", access=by_the_rules)
def add_challenge(
    games: GameCommands,
    queries: GameQueries,
    challenges: Challenges,
    show: GamePresenter,
    me: Me,
    game: str,
    body: NewChallengeRequest,
) -> GameView:
    """Hold a free or declined seat for a player. Only the creator can."""
    waiting = queries.table(game, me.id).invited
    if body.player:
        player = challenges.by_id(me.id, body.player, "player")
    else:
        player = challenges.by_name(me.id, body.name or "", "name")
    with challenges.counted(me.id, [] if player in waiting else [player]):
        return show.game(game, games.handle(game, GiveSeat(Hold(player), body.instead_of), me), me)


@routes.delete("/games/<game>/challenges/<player>", access=by_the_rules)
def withdraw_challenge(
    games: GameCommands, show: GamePresenter, me: Me, game: str, player: str
) -> GameView:
    """Open the seat that is held for a player to anybody. Only the creator can."""
    return show.game(game, games.handle(game, Release(player), me), me)


@routes.get("/me/blocks", access=signed_in)
def list_blocks(blocks: Blocks, players: PlayerQueries, me: Me) -> BlocksView:
    """List the players whom I have blocked."""
    blocked = blocks.of(me.id)
    return BlocksView(people(blocked, players.names(blocked)))


@routes.put("/me/blocks/<other>", access=signed_in, scopes=("play", "account"))
def block_player(blocks: Blocks, players: PlayerQueries, me: Player, other: str) -> None:
    """Block a player from challenging me or joining a game that I open, and hide their chat.

    Each of us loses any seat or challenge in a game that the other has opened and not begun.
    """
    if not players.has_account(other):
        raise not_found()
    blocks.add(me.id, other)


@routes.delete("/me/blocks/<other>", access=signed_in, scopes=("play", "account"))
def unblock_player(blocks: Blocks, me: Me, other: str) -> None:
    """Let a player challenge me again."""
    blocks.remove(me.id, other)
