"""The composition root has each feature wire itself, after the features that it uses."""

from importlib import import_module

from service.runtime.clock import Now, wall_clock
from service.runtime.signer import Signer
from service.settings import Settings
from service.velodrome import Velodrome

# These are the layers of the contract in pyproject.toml, the lowest first.
FEATURES = (
    *("accounts", "clocks", "boards", "games"),
    *("lobby", "chat", "drafts", "coaching", "lessons", "tournaments", "trials", "statistics"),
    *("announcements", "notices", "ratings", "seasons", "studies"),
    *("records", "live", "replay", "seeding"),
    *("privacy", "backup", "moderation", "status"),
)
# They are imported now, so that the workers' forks share them.
_WIRING = [import_module(f"service.features.{name}.wiring") for name in FEATURES]


def bootstrap(settings: Settings, now: Now = wall_clock, *, open_store: bool = True) -> Velodrome:
    """Make the service. A backup or a restore leaves the store unopened, and so unstamped."""
    velodrome = Velodrome(settings, now)
    for feature in _WIRING:
        feature.wire(velodrome)
    if open_store:
        velodrome[Signer].secret()
    return velodrome
