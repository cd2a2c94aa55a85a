"""These routes hand over a player's data, and erase it."""

from typing import Annotated

from flask import Response, jsonify
from msgspec import Raw
from msgspec.json import encode

from domain.events import Json
from projections.views import Timestamp, about, derive, described_by
from service.features.accounts.api import ACCOUNT, PLAYERS, MeView, show_me
from service.features.accounts.commands import AccountCommands
from service.features.accounts.queries import PlayerQueries, TokenView, token_views
from service.features.accounts.store import TokenStore
from service.features.games.log import GameLog
from service.features.games.presenter import GamePresenter
from service.features.games.queries import EVER, GameQueries
from service.features.games.views import GameListView
from service.features.ratings.queries import GameRatingView, RatingQueries
from service.http.identity import drop_cookie, require_drawn_for
from service.http.limits import MINUTE, Rate
from service.http.requests import Query
from service.http.routes import Routes, signed_in
from service.http.viewer import Me, Player
from service.velodrome import Velodrome

player_routes, routes = Routes(*PLAYERS), Routes(*ACCOUNT)
DOWNLOADS = Rate("downloads", MINUTE, player=10, shared=True)


class ExportQuery(Query):
    player: Annotated[str | None, about("Refuse, unless this is my id.")] = None


class AccountView(MeView, frozen=True):
    created_at: Timestamp
    tokens: list[TokenView]


class MyDataView(GameListView, frozen=True):
    account: AccountView
    records: Annotated[
        dict[str, Annotated[Raw, described_by("Record")]], about("Every move, by game.")
    ]
    ratings: list[GameRatingView]
    personal: Annotated[Json, about("Chat, drafts and so on.")]


@routes.get("/me/export", access=signed_in, limits=(DOWNLOADS,), answers={200: MyDataView})
def export_my_data(
    app: Velodrome,
    found: GameQueries,
    players: PlayerQueries,
    tokens: TokenStore,
    show: GamePresenter,
    log: GameLog,
    ratings: RatingQueries,
    me: Me,
    player: Player,
    query: ExportQuery,
) -> Response:
    """Download everything that is kept about me, as one file."""
    require_drawn_for(query.player, me)
    games, mine = found.all_of(me.id, *EVER), show_me(players, player)
    games = {game: overview for game, overview in games.items() if me.id not in overview.declined}
    created_at, issued = players.profile(me.id).created_at, token_views(tokens.of(me.id))
    data = MyDataView(
        games=show.summaries(games, me),
        account=derive(AccountView, mine, created_at=created_at, tokens=issued),
        # They are encoded one by one, since the objects take many times the memory.
        records={game: Raw(encode(log.record_for(game, me.id))) for game in games},
        ratings=ratings.of_player(me.id, me, 0, 2**31),
        personal={name: each.export(me.id) for name, each in app.personal.items()},
    )
    response = jsonify(data)
    response.headers["Content-Disposition"] = 'attachment; filename="velodrome-my-data.json"'
    return response


@player_routes.delete("/me", access=signed_in, scopes=("account",))
def erase_me(accounts: AccountCommands, me: Player) -> None:
    """Erase my account, and give up my seats in live games. My games still replay."""
    accounts.erase(me.id)
    drop_cookie()
