import pytest


@pytest.fixture
def mod(sign_up, velodrome):
    moderator = sign_up("Mod")
    velodrome.accounts.appoint_moderator(moderator.id)
    return moderator
