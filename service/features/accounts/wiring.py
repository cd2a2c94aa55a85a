from service.features.accounts import api
from service.features.accounts.commands import AccountCommands
from service.features.accounts.device_links import DeviceLinks
from service.features.accounts.invitations import Invitations
from service.features.accounts.queries import PlayerQueries
from service.features.accounts.sign_ins import SignInCommands
from service.features.accounts.store import (
    ACCOUNT,
    NAMES,
    AccountStore,
    Blocks,
    InvitationStore,
    TokenStore,
)
from service.velodrome import PersonalData, Velodrome


def wire(app: Velodrome) -> None:
    app.add(AccountStore, TokenStore, Blocks, InvitationStore, PlayerQueries)
    app.add(AccountCommands, SignInCommands, DeviceLinks, Invitations)
    app.routes += *api.player_routes, *api.routes
    app.follow_ups.comparisons[ACCOUNT].append(app[AccountCommands].unsettled_claims)
    app.follow_ups.comparisons[NAMES].append(app[AccountCommands].misplaced_names)
    app.on_ban.append(app[Invitations].left_by)
    app.personal["former_names"] = PersonalData(app[PlayerQueries].former_names)
    app.personal["blocks"] = PersonalData(app[Blocks].of, app[Blocks].forget)
    app.personal["invitations"] = PersonalData(app[Invitations].issued_by)
