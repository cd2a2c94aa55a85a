from functools import partial

from service.eventstore.projector import Projector
from service.eventstore.streams import Streams
from service.features.boards import api
from service.features.boards.commands import BoardCommands
from service.features.boards.queries import BoardQueries
from service.features.boards.removal import blanked_if_removed
from service.features.boards.store import Boards, BoardStore
from service.velodrome import PersonalData, Velodrome


def wire(app: Velodrome) -> None:
    app.add(Boards, BoardStore, BoardQueries, BoardCommands)
    app.routes += api.routes
    app[Streams].as_shown = partial(blanked_if_removed, app[Projector])
    app.follow_ups.comparisons[Boards.kind].append(app[BoardCommands].differences)
    app.personal["boards"] = PersonalData(app[BoardQueries].export)
    app.on_erasure.append(app[BoardCommands].left_by)
