from service.features.accounts import api, provider_api, store
from service.features.accounts.commands import AccountCommands
from service.features.accounts.device_links import DeviceLinks
from service.features.accounts.invitations import Invitations
from service.features.accounts.memberships import Memberships
from service.features.accounts.provider import Provider
from service.features.accounts.queries import PlayerQueries
from service.features.accounts.sign_ins import SignInCommands
from service.velodrome import PersonalData, Velodrome


def wire(app: Velodrome) -> None:
    app.add(store.AccountStore, store.TokenStore, store.Blocks, store.InvitationStore)
    app.add(PlayerQueries, AccountCommands, SignInCommands, DeviceLinks, Invitations)
    app.add(Memberships, Provider)
    app.routes += *api.player_routes, *api.routes, *provider_api.routes
    app.follow_ups.comparisons[store.ACCOUNT].append(app[AccountCommands].unsettled_claims)
    app.follow_ups.comparisons[store.NAMES].append(app[AccountCommands].misplaced_names)
    app.on_ban += app[Invitations].left_by, app[AccountCommands].tokens_left_by
    app.personal["former_names"] = PersonalData(app[PlayerQueries].former_names)
    app.personal["blocks"] = PersonalData(app[store.Blocks].of, app[store.Blocks].forget)
    app.personal["invitations"] = PersonalData(app[Invitations].issued_by)
    app.personal["linked_to"] = PersonalData(app[Memberships].provider_of)
