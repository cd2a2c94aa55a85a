from service.features.chat import api
from service.features.chat.commands import ChatCommands
from service.features.chat.queries import ChatQueries
from service.features.chat.store import ChatStore
from service.velodrome import PersonalData, Velodrome


def wire(app: Velodrome) -> None:
    app.add(ChatStore, ChatCommands, ChatQueries)
    app.routes += api.routes
    app.personal["chat"] = PersonalData(app[ChatQueries].export, app[ChatStore].forget_mutes)
    app.on_erasure.append(app[ChatCommands].left_by)
