from dataclasses import dataclass
from typing import Annotated

from domain.events import Json, plain
from domain.messages import not_found
from domain.study.events import Visibility
from domain.study.state import Study
from domain.timestamps import to_rfc3339
from projections.study import FACTS, StudyFacts, studies_of
from projections.views import Timestamp, View, about, derive
from service.eventstore.projector import Projector
from service.eventstore.views import ViewStore
from service.features.accounts.queries import PersonView, PlayerQueries
from service.features.games.queries import GameQueries
from service.features.games.views import GameCommand
from service.features.studies.store import NAME, Studies, StudyWords
from service.http.viewer import Viewer


class CommentView(View, frozen=True):
    id: str
    version: Annotated[int, about("The moment of the game that it is about.")]
    text: str


class VariationView(CommentView, frozen=True):
    commands: list[GameCommand]
    rolls: list[int]


class StudySummaryView(View, frozen=True):
    id: str
    game: str
    name: str
    created_at: Timestamp


class StudiesView(View, frozen=True):
    studies: list[StudySummaryView]


class StudyView(StudySummaryView, frozen=True):
    author: PersonView
    version: int
    visibility: Visibility
    hidden: Annotated[bool, about("A moderator has hidden it.")]
    comments: list[CommentView]
    variations: list[VariationView]

    def for_a_record(self) -> Json:
        notes = {"comments": plain(self.comments), "variations": plain(self.variations)}
        for note in (*notes["comments"], *notes["variations"]):
            del note["id"]
        return {"name": self.name, **notes}


@dataclass(frozen=True)
class StudyQueries:
    _studies: Studies
    _words: StudyWords
    _projector: Projector
    _views: ViewStore
    _games: GameQueries
    _players: PlayerQueries

    def study(self, study: str, viewer: Viewer, invite: str | None = None) -> StudyView:
        """Return a study, or refuse with `not_found`. Its author keeps it if its game goes."""
        state = self._studies.load(study)
        moderator = state.hidden and viewer.acts_as_one_of(self._players.moderators())
        if not state.is_seen_by(viewer.id, moderator):
            raise not_found()
        if viewer.id != state.author:
            self._games.visible(state.game, viewer.id, invite)
        return self._view(study, state, viewer)

    def as_reported(self, study: str, viewer: Viewer) -> StudyView | None:
        """Return a study for the moderators to judge, whoever may see it."""
        state = self._studies.find(study)
        return self._view(study, state, viewer) if state and not state.deleted else None

    def of(self, player: str, game: str | None = None) -> list[StudySummaryView]:
        found = {
            key: each for key, each in self._facts(player).items() if game in (None, each.game)
        }
        return [
            StudySummaryView(key, each.game, name, to_rfc3339(each.created_at))
            for (key, each), name in zip(found.items(), self._words.names([*found]), strict=True)
            if name
        ]

    def ids_of(self, player: str) -> list[str]:
        return [*self._facts(player)]

    def export(self, player: str) -> list[StudyView]:
        found = (self.as_reported(each, Viewer(player, "en")) for each in self.ids_of(player))
        return [*filter(None, found)]

    def _facts(self, player: str) -> dict[str, StudyFacts]:
        """Return a player's studies as they are now, newest first."""
        ids = self._views.possibly_on(Studies.kind, studies_of(player))
        found = self._projector.documents(Studies.kind, ids, FACTS).items()
        mine = [(key, each) for key, each in found if each.author == player and not each.deleted]
        return dict(sorted(mine, key=lambda each: (each[1].created_at, each[0]), reverse=True))

    def _view(self, study: str, state: Study, viewer: Viewer) -> StudyView:
        words = self._words.of(study)
        notes = sorted(state.notes.items(), key=lambda note: note[1].version)
        shown = [
            VariationView(key, each.version, words.get(key, ""), [*each.commands], [*each.rolls])
            for key, each in notes
        ]
        return derive(
            StudyView,
            state,
            id=study,
            name=words.get(NAME, ""),
            created_at=to_rfc3339(state.created_at),
            author=self._players.person(state.author, viewer),
            comments=[derive(CommentView, each) for each in shown if not each.commands],
            variations=[each for each in shown if each.commands],
        )
