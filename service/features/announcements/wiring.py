from collections.abc import Sequence

from service.eventstore.jobs import Job
from service.eventstore.outbox import Done
from service.eventstore.queues import ANNOUNCEMENTS
from service.eventstore.streams import id_of, kind_of
from service.features.announcements import api
from service.features.announcements.games import GameAnnouncements
from service.features.announcements.sender import Announcer
from service.features.announcements.store import Hooks
from service.features.announcements.tournaments import TournamentAnnouncements
from service.features.tournaments.store import Tournaments
from service.velodrome import PersonalData, Velodrome


def wire(app: Velodrome) -> None:
    app.add(Hooks, Announcer, TournamentAnnouncements, GameAnnouncements)
    app.routes += api.routes
    cups, games = app[TournamentAnnouncements], app[GameAnnouncements]

    def announce(streams: Sequence[str]) -> dict[str, Done]:
        return {
            each: (cups if kind_of(each) == Tournaments.kind else games).announce(id_of(each))
            for each in streams
        }

    app.jobs[ANNOUNCEMENTS] = Job(announce, 1, lease_seconds=120, pause_seconds=0.5)
    app.follow_ups.comparisons[Tournaments.kind].append(cups.hook_of_deleted)
    app.personal["game_webhooks"] = PersonalData(app[Hooks].addresses_of, app[Hooks].forget)
