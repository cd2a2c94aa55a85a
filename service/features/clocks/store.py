"""What stops clocks: a stream of holidays for each player, and one of the server's outages."""

from domain import pauses
from service.eventstore.repository import Repository
from service.eventstore.streams import Streams

OUTAGES = "outages:server"
HEARTBEAT = "pulse"  # a hash, in which web processes keep writing the time


def holidays_of(player: str) -> str:
    return f"holidays:{player}"


def pause_repository(streams: Streams) -> Repository[pauses.Pauses]:
    return Repository(streams, pauses.replay, lambda *_: {})
