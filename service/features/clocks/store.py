"""What stops clocks: a stream of holidays for each player, and one of the server's outages."""

OUTAGES = "outages:server"
# Web processes keep writing the time in this hash: as `at`, and for each package that they have.
HEARTBEAT = "pulse"


def heartbeat_of(game: str) -> str:
    """Return the field of the heartbeat that says when this game's package was last there."""
    return f"package:{game}"


def holidays_of(player: str) -> str:
    return f"holidays:{player}"
