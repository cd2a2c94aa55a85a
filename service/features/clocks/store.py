"""What stops clocks: a stream of holidays for each player, and one of the server's outages."""

OUTAGES = "outages:server"
HEARTBEAT = "pulse"  # a hash, in which web processes keep writing the time


def holidays_of(player: str) -> str:
    return f"holidays:{player}"
