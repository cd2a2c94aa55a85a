"""The one place where settings become objects."""

import time
from collections.abc import Callable
from random import SystemRandom

from domain.chance import RandomChance
from domain.table.state import replay
from domain.tournament import state as tournament
from service.accounts.personal import Personal
from service.accounts.players import Players
from service.accounts.sign_ins import SignIns
from service.coaching.aids import Aids
from service.lanes import game_marks, tournament_marks
from service.notices.notices import Notices
from service.play.chat import Chat
from service.play.drafts import Drafts
from service.play.feed import Feed
from service.play.games import Games
from service.play.reading import Reading
from service.play.records import Records
from service.play.timekeeping import Timekeeping
from service.projector import Projector
from service.ratings import Ratings
from service.repository import Repository
from service.seal import Seal
from service.settings import Settings
from service.storage.connection import connect
from service.storage.store import Store
from service.tournaments.desk import Desk
from service.tournaments.flow import Flow


def wall_clock() -> int:
    return time.time_ns() // 1_000_000


class Velodrome:
    def __init__(self, settings: Settings, now: Callable[[], int] = wall_clock) -> None:
        self.settings, self.now = settings, now
        self.store = store = Store(connect(settings.redis_url))
        self.seal = Seal(store.open())
        chance = RandomChance(SystemRandom())
        self.players = Players(store.data, now)
        self.timekeeping = Timekeeping(store, now)
        tables = Repository(store.streams, replay, game_marks)
        self.games = Games(tables, self.seal, now, chance, self.timekeeping.pauses_of)
        self.drafts = Drafts(store.data, self.games)
        self.projector = Projector(store)
        self.reading = Reading(store, self.games, self.projector)
        self.records = Records(store.streams, self.games, self.players, now)
        self.aids = Aids(store.data)
        tournaments = Repository(store.streams, tournament.replay, tournament_marks)
        self.desk = Desk(tournaments, store, self.players, self.seal, now)
        self.flow = Flow(self.desk, self.games)
        self.ratings = Ratings(store)
        self.sign_ins = SignIns(store, self.players, self.seal, now)
        self.notices = Notices(store, self.players, settings, self.seal, now)
        self.chat = Chat(store, now)
        self.feed = Feed(store, self.games, self.reading, self.timekeeping, self.seal, now)
        self.personal: dict[str, Personal] = {
            "notices": self.notices,
            "chat": self.chat,
            "tournaments": self.desk,
            "drafts": self.drafts,
            "holidays": self.timekeeping,
            "daily_aids": self.aids,
        }
