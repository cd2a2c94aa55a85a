import pytest

from service.features.accounts.commands import AccountCommands


@pytest.fixture
def mod(sign_up, velodrome):
    moderator = sign_up("Mod")
    velodrome[AccountCommands].appoint_moderator(moderator.id)
    return moderator
