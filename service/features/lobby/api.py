from typing import Annotated, Literal

from domain.schemas import Between
from projections.overview import Awaited
from projections.views import View, about
from service.features.accounts import api as accounts
from service.features.accounts.queries import ProfileView
from service.features.games.views import GameListView
from service.features.lobby.queries import GamePageView, LobbyQueries
from service.features.lobby.records import GameResultsView, PlayerRecords
from service.http import scopes
from service.http.requests import GameName, PageQuery, Query
from service.http.routes import Routes, anyone, signed_in
from service.http.viewer import Player, Viewer

routes = Routes("lobby", "Finding games and players", scopes.PLAY)
player_routes = Routes(*accounts.PLAYERS)
MOST_TURNS = 200


class LobbyQuery(PageQuery):
    status: Literal["open", "active"] = "open"
    game: GameName | None = None


class LimitQuery(Query):
    limit: Annotated[int, Between(1, 1000)] = 200


class CallView(View, frozen=True):
    game: str
    awaits: Awaited


class WaitingView(View, frozen=True):
    count: Annotated[int, about(f"How many games wait for my move, up to {MOST_TURNS}.")]
    games: list[str]
    calls: Annotated[list[CallView], about("Games that wait for something other than a move.")]


class ResultsView(View, frozen=True):
    results: list[GameResultsView]


@routes.get("/games", access=anyone)
def list_games(lobby: LobbyQueries, viewer: Viewer, query: LobbyQuery) -> GamePageView:
    """List public games to join or to watch, newest first."""
    return lobby.lobby(viewer, query.status, query.game, query.limit, query.cursor)


@player_routes.get("/me/games", access=signed_in)
def list_my_games(lobby: LobbyQueries, viewer: Viewer, query: LimitQuery) -> GameListView:
    """List my games, with those that wait on me first."""
    return GameListView(lobby.my_games(viewer, query.limit))


@routes.get("/me/turns", access=signed_in)
def list_my_turns(lobby: LobbyQueries, viewer: Viewer) -> WaitingView:
    """List the games that wait on me, by nearest deadline and then by longest wait."""
    found = lobby.awaiting_me(viewer, MOST_TURNS)
    games = [game.id for game in found if game.your_turn]
    calls = [CallView(game.id, game.awaits) for game in found if game.awaits and not game.your_turn]
    return WaitingView(len(games), games, calls)


@routes.get("/players/<player>", access=accounts.of_a_player, scopes=scopes.SCOPES)
def show_player(profile: ProfileView) -> ProfileView:
    """Show a player's public profile."""
    return profile


@routes.get("/players/<player>/games", access=accounts.of_a_player)
def list_player_games(
    lobby: LobbyQueries, viewer: Viewer, player: str, query: PageQuery
) -> GamePageView:
    """List a player's finished games, latest first. Only that player sees the private ones."""
    return lobby.finished_by(viewer, player, query.limit, query.cursor)


@routes.get("/players/<player>/results", access=accounts.of_a_player)
def show_player_results(records: PlayerRecords, viewer: Viewer, player: str) -> ResultsView:
    """Show a player's results in each game, and my record against them."""
    return ResultsView(records.results(player, viewer.id))


@routes.get("/me/opponents", access=signed_in)
def list_opponents(records: PlayerRecords, me: Player) -> accounts.PlayerListView:
    """List the players of my latest games, the most recent first."""
    return accounts.PlayerListView(records.opponents(me.id))
