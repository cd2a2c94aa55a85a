"""The composition root: the one place that makes objects and hands them their dependencies.

Only the entry points import this. Routes, jobs and commands ask for services by their types.
"""

from collections.abc import Callable
from functools import cached_property, partial
from random import SystemRandom
from typing import Any, TypeVar, get_type_hints

from domain.catalogue import GAMES
from domain.chance import RandomChance
from domain.design import state as design
from domain.pauses import replay as replay_pauses
from domain.season import state as season
from domain.table import state as table
from domain.tournament import evolving as tournament
from projections import design as design_views
from projections import game as game_views
from projections import season as season_views
from projections import tournament as tournament_views
from service.eventstore.outbox import Outbox
from service.eventstore.packer import Packer
from service.eventstore.packs import Packs
from service.eventstore.projector import Projection, Projector
from service.eventstore.repository import Repository
from service.eventstore.streams import Streams
from service.eventstore.views import ViewStore
from service.features.accounts.blocks import Blocks
from service.features.accounts.commands import AccountCommands
from service.features.accounts.device_links import DeviceLinks
from service.features.accounts.invitations import Invitations
from service.features.accounts.queries import PlayerQueries
from service.features.accounts.sign_ins import SignInCommands
from service.features.accounts.store import NameIndex, TokenStore
from service.features.backup.commands import Rebuilder, Restorer
from service.features.backup.queries import Backup
from service.features.backup.store import Dump
from service.features.boards.commands import BoardCommands
from service.features.boards.queries import BoardQueries
from service.features.boards.removal import blanked_if_removed
from service.features.boards.store import board_work
from service.features.chat.commands import ChatCommands
from service.features.chat.queries import ChatQueries
from service.features.chat.store import ChatStore
from service.features.clocks.commands import ClockCommands
from service.features.clocks.queries import ClockQueries
from service.features.coaching.daily import Dailies
from service.features.coaching.hints import Hints
from service.features.coaching.reviews import Reviews
from service.features.coaching.store import AidStore
from service.features.drafts.commands import DraftCommands
from service.features.drafts.queries import DraftQueries
from service.features.drafts.store import DraftStore
from service.features.games.challenges import Challenges
from service.features.games.commands import GameCommands
from service.features.games.fair_play import FairPlay
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.games.quota import GameQuota
from service.features.games.rematch import Rematches
from service.features.games.store import game_work
from service.features.live.personal import PersonalStreams
from service.features.live.queries import LiveQueries
from service.features.lobby.queries import LobbyQueries
from service.features.lobby.records import PlayerRecords
from service.features.moderation.commands import ModerationCommands
from service.features.moderation.queries import ModerationQueries
from service.features.moderation.store import ModerationLog, ReportStore
from service.features.notices.commands import NoticeCommands
from service.features.notices.devices import Devices
from service.features.notices.queries import NoticeQueries
from service.features.notices.sender import NoticeDeliveries
from service.features.notices.store import NoticeStore
from service.features.privacy.commands import PrivacyCommands
from service.features.privacy.queries import PersonalData, PrivacyQueries
from service.features.ratings.commands import RatingCommands
from service.features.ratings.queries import RatingQueries
from service.features.ratings.sources import Sources
from service.features.ratings.store import Ledger
from service.features.records.commands import RecordCommands
from service.features.records.queries import RecordQueries
from service.features.replay.queries import ReplayQueries
from service.features.seasons.commands import SeasonCommands
from service.features.seasons.queries import SeasonQueries
from service.features.seasons.store import season_work
from service.features.seasons.tallies import Tallies
from service.features.statistics.queries import Statistics
from service.features.status.queries import StatusQueries
from service.features.tournaments.announcements import Announcements
from service.features.tournaments.claims import Claims
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.partners import PartnerRequests
from service.features.tournaments.process_manager import ProcessManager
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.registration import Registration
from service.features.tournaments.slips import Slips
from service.features.tournaments.snapshots import Snapshots
from service.features.tournaments.store import tournament_work
from service.features.trials.commands import TrialCommands
from service.features.trials.queries import TrialQueries
from service.features.trials.store import TrialStore
from service.http.event_streams import StreamGuard
from service.outbound.delivery import DeliveryQueue
from service.outbound.push import Pusher
from service.runtime.clock import Now, wall_clock
from service.runtime.signer import Signer
from service.settings import Settings
from service.storage.batching import Batcher
from service.storage.cache import Cache
from service.storage.connection import connect
from service.storage.database import Database
from service.storage.hashes import Hashes
from service.storage.health import Health
from service.storage.host import HostNotes
from service.storage.locks import Locks
from service.storage.signals import Signals

T = TypeVar("T")
PROJECTIONS = {
    "game": Projection(game_views.fold, game_views.project),
    "tournament": Projection(tournament_views.fold, tournament_views.project, slow=True),
    "season": Projection(season.replay, season_views.project),
    "board": Projection(design.replay, design_views.project),
}


class Storage:
    """What works without the server's secret. A backup and a restore need no more."""

    def __init__(self, redis_url: str) -> None:
        self.client = client = connect(redis_url)
        batcher = Batcher(client)
        self.cache, self.signals = Cache(client), Signals(client)
        self.hashes, self.streams = Hashes(client, batcher), Streams(client, batcher, self.signals)
        self.outbox = Outbox(batcher)
        self.views = ViewStore(client, batcher, unpacked=[game_views.HISTORY.name])
        self.database, self.dump = Database(client, self.hashes), Dump(client, Packs(batcher))
        self.notes = HostNotes(self.hashes)
        self.projector = Projector(self.streams, self.views, PROJECTIONS)
        self.streams.as_shown = partial(blanked_if_removed, self.projector)
        self.ledgers = {game: Ledger(client, game) for game in GAMES}
        self.ratings = RatingCommands(self.ledgers, Sources(self.projector), self.outbox)
        self.names = NameIndex(client, self.hashes)
        self.rebuilder = Rebuilder(
            self.streams, self.views, self.projector, self.ratings, self.names
        )

    def backup(self) -> Backup:
        return Backup(self.database, self.dump, self.hashes, self.streams)

    def restorer(self) -> Restorer:
        return Restorer(self.dump, self.hashes, self.streams, self.outbox, self.rebuilder)

    def close(self) -> None:
        self.signals.close()
        self.database.close()


class Velodrome(Storage):
    """The features, each after those that it uses."""

    def __init__(self, settings: Settings, now: Now = wall_clock) -> None:
        super().__init__(settings.redis_url)
        self.settings, self.now, self.signer = settings, now, Signer(self.database.open())
        signer, hashes, streams = self.signer, self.hashes, self.streams
        views, outbox, cache = self.views, self.outbox, self.cache
        queue = DeliveryQueue(cache, signer, now)
        self.packer = Packer(views, self.projector, outbox, settings, now)

        self.tokens = TokenStore(hashes, now)
        self.players = players = PlayerQueries(hashes, self.names)
        self.accounts = AccountCommands(hashes, self.tokens, self.names, settings, now)
        self.sign_ins = SignInCommands(hashes, self.tokens, players, signer, now)
        self.device_links = DeviceLinks(hashes, self.tokens, now)
        self.invitations = invitations = Invitations(hashes, signer, now)
        self.blocks = blocks = Blocks(hashes)
        self.stream_guard = StreamGuard(players.holder_of)

        pauses = Repository(streams, replay_pauses)
        self.clock_queries = clocks = ClockQueries(pauses, hashes, now)
        self.clocks = ClockCommands(pauses, clocks, hashes, now)

        self.board_queries = designs = BoardQueries(self.projector, views, hashes, players)
        revisions = Repository(streams, design.replay, board_work)
        self.boards = BoardCommands(revisions, designs, self.projector, hashes, now)

        tables, dice = Repository(streams, table.replay, game_work), RandomChance(SystemRandom())
        self.game_queries = boards = GameQueries(
            self.projector, streams, views, outbox, signer, players.is_moderator
        )
        self.fair_play = fair_play = FairPlay(tables, boards, cache)
        self.games = games = GameCommands(
            tables, signer, now, dice, clocks.pauses_of, blocks.has, fair_play
        )
        self.presenter = show = GamePresenter(players, clocks.pauses_of, signer, now)
        self.quota = GameQuota(games, boards, views, settings)
        self.challenges = Challenges(players, blocks, views)
        self.rematches = Rematches(games, self.challenges, signer)

        self.lobby = LobbyQueries(boards, show, players, blocks, views)
        self.player_records = PlayerRecords(boards, players, blocks, views)
        self.replay = ReplayQueries(streams)
        self.rating_queries = RatingQueries(self.ledgers, players)

        self.statistics = Statistics(self.projector, views)
        self.trial_store = trials = TrialStore(hashes)
        self.trials = TrialCommands(trials, games, outbox, signer, now)
        self.trial_queries = TrialQueries(trials, designs)

        self.chat_store = chats = ChatStore(self.client, hashes, self.signals)
        self.chat = ChatCommands(chats, hashes, settings, now)
        self.chat_queries = ChatQueries(chats, hashes, players, blocks)
        self.live = LiveQueries(streams, self.signals, boards, self.rematches, clocks, chats, now)

        self.draft_store = drafts = DraftStore(hashes)
        self.drafts = DraftCommands(drafts, games)
        self.draft_queries = DraftQueries(drafts, games, show)

        aids = AidStore(hashes)
        self.hints = Hints(games, show, aids, cache)
        self.reviews = Reviews(games, boards, show, cache, outbox, now)
        self.dailies = Dailies(games, boards, show, aids, signer, now)

        self.records = RecordCommands(streams, games, self.accounts, aids, now)
        self.record_queries = RecordQueries(streams, players)

        repository = Repository(streams, tournament.replay, tournament_work)
        self.tournaments = tournaments = TournamentCommands(
            repository, Locks(self.client), signer, now
        )
        self.tournament_queries = read = TournamentQueries(
            self.projector, views, hashes, players, signer
        )
        self.snapshots = Snapshots(read, players)
        self.partner_requests = PartnerRequests(read, self.snapshots, blocks, views)
        self.personal_streams = PersonalStreams(self.signals, boards, read, now)
        self.registration = Registration(tournaments, players, blocks, hashes, signer)
        self.claims = Claims(tournaments, read, hashes, signer)
        self.slips = Slips(tournaments, read, signer)
        self.process = ProcessManager(tournaments, games)
        self.announcements = Announcements(
            tournaments, read, queue, hashes, streams, outbox, settings, signer, now
        )

        self.tallies = tallies = Tallies(self.projector, streams, hashes, players)
        self.season_queries = seasons = SeasonQueries(
            self.projector, views, streams, tallies, players
        )
        years = Repository(streams, season.replay, season_work)
        self.seasons = SeasonCommands(years, seasons, tallies, read, now)

        self.notice_store = notices = NoticeStore(self.client, hashes, self.tokens)
        self.pusher = Pusher(signer, private=settings.private_webhooks)
        self.devices = Devices(self.tokens, self.pusher, cache, settings, now)
        self.notices = NoticeCommands(
            notices, players, clocks, outbox, views, settings, signer, now
        )
        self.notice_queries = NoticeQueries(notices, settings, now)
        self.deliveries = NoticeDeliveries(
            notices,
            queue,
            self.devices,
            games,
            boards,
            tournaments,
            clocks,
            players,
            self.sign_ins,
            settings,
            signer,
            now,
        )

        self.reports = reports = ReportStore(hashes)

        # A feature that keeps something about a player needs a line here.
        personal = {
            "former_names": PersonalData(players.former_names, None),
            "notices": PersonalData(self.notice_queries.settings, notices.forget),
            "devices": PersonalData(self.devices.endpoints, None),
            "blocks": PersonalData(blocks.of, blocks.forget),
            "chat": PersonalData(self.chat_queries.export, self.chat.forget),
            # Seasons come first, since they match people by the names that tournaments forget.
            "seasons": PersonalData(seasons.ids_of, self.seasons.forget),
            "tournaments": PersonalData(read.ids_of, self.claims.forget),
            "boards": PersonalData(designs.export, self.boards.forget),
            "trials": PersonalData(self.trial_queries.of, trials.forget),
            "drafts": PersonalData(drafts.of, drafts.forget),
            "holidays": PersonalData(clocks.holidays, None),
            "daily_aids": PersonalData(aids.export, aids.forget),
            "reports": PersonalData(reports.made_by, reports.forget),
            "invitations": PersonalData(invitations.issued_by, invitations.forget),
        }
        self.privacy_queries = found = PrivacyQueries(personal, boards, views, outbox)
        self.privacy = PrivacyCommands(
            found,
            self.accounts,
            games,
            self.records,
            tournaments,
            read,
            self.process,
            self.projector,
            outbox,
            self.database,
        )

        log = ModerationLog(streams, now)
        self.moderation = ModerationCommands(
            *(log, reports, players, self.accounts, invitations, self.privacy, self.chat),
            *(games, tournaments, self.process, self.boards, self.projector),
            *(self.seasons, self.notices, self.registration, self.database),
        )
        self.moderation_queries = ModerationQueries(
            log, reports, invitations, players, chats, boards, self.projector, hashes
        )
        self.health = Health(settings)
        self.status = StatusQueries(self.database, hashes, streams, views, outbox, self.notes, now)

    @cached_property
    def services(self) -> dict[object, Any]:
        """By type."""
        made = (
            each for each in vars(self).values() if type(each).__module__.startswith("service.")
        )
        return {type(each): each for each in made} | {Now: self.now}

    def inject(self, function: Callable[..., T]) -> Callable[..., T]:
        """Fill in those of a function's parameters whose types are services."""
        wanted = get_type_hints(function).items()
        given = {name: self.services[kind] for name, kind in wanted if kind in self.services}
        return partial(function, **given)
