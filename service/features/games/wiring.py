from functools import partial

from projections.game import HISTORY
from service.eventstore.jobs import Job, one_by_one
from service.eventstore.queues import BOTS, CLOCKS, SEARCH
from service.eventstore.views import ViewStore
from service.features.accounts.store import BLOCKS
from service.features.games import api, challenges_api, watching_api
from service.features.games.challenges import Challenges
from service.features.games.commands import GameCommands
from service.features.games.fair_play import FairPlay
from service.features.games.follow_ups import GameFollowUps
from service.features.games.log import GameLog
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.games.quota import GameQuota
from service.features.games.rematch import Rematches, RematchQueries
from service.features.games.store import Tables
from service.velodrome import Velodrome


def wire(app: Velodrome) -> None:
    app.add(Tables, GameQueries, GameLog, FairPlay, GameCommands, GameFollowUps)
    app.add(GamePresenter, GameQuota, Challenges, RematchQueries, Rematches)
    app.routes += *api.routes, *challenges_api.routes, *watching_api.routes
    app[ViewStore].unpacked.append(HISTORY.name)

    games, follow_ups = app[GameCommands], app[GameFollowUps]
    app.jobs[CLOCKS] = Job(one_by_one(games.watch_clock), 100, lease_seconds=2, pause_seconds=0.2)
    app.jobs[BOTS] = Job(partial(games.move_bots, queue=BOTS), 20, lease_seconds=5, busy=20)
    app.jobs[SEARCH] = Job(partial(games.move_bots, queue=SEARCH), 1, lease_seconds=10, busy=20)
    app.on_ban.append(follow_ups.seats_of)
    app.follow_ups.comparisons[BLOCKS].append(follow_ups.seats_with_blocked)
    app.follow_ups.comparisons[Tables.kind].append(follow_ups.places_on_lists)
