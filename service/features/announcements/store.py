"""A webhook is kept outside the log, with how far its announcements have got."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec import Struct

from service.storage.hashes import Hashes, JsonHash

Format = Literal["json", "discord", "slack"]


class Miss(Struct, frozen=True):
    kind: str
    at: int
    error: str
    status: int | None
    tries: int
    given_up: bool


class Hook(Struct, frozen=True):
    url: str
    secret: str
    cursor: int  # This is the last version that has been dealt with.
    tries: int = 0  # So many have failed since the last delivery.
    retry_at: int | None = None
    delivered_at: int | None = None
    last_failure: Miss | None = None
    format: Format = "json"
    language: str = "en"
    origin: str = ""  # Links begin with this, unless the host has set a public address.
    part: int = 0  # So many messages of the next announcement have been posted.
    posted: str = ""  # This is their digest. If a rename has moved their ends, all are sent again.
    told: str = ""  # This names a game's latest announcement, so that a turn is told of once.


class Slot(NamedTuple):
    """A slot is where one tournament's or one game's webhook is kept."""

    hooks: JsonHash[Hook]
    field: str

    def get(self) -> Hook | None:
        return self.hooks.get(self.field)

    def put(self, hook: Hook) -> None:
        self.hooks.put(self.field, hook)

    def swap(self, old: Hook, new: Hook) -> bool:
        return self.hooks.swap(self.field, old, new)

    def remove(self) -> None:
        self.hooks.drop(self.field)


@dataclass
class Hooks:
    _hashes: Hashes

    def of_tournament(self, tournament: str) -> Slot:
        return Slot(JsonHash(self._hashes, f"webhook:{tournament}", Hook), "hook")

    def of_game(self, game: str, creator: str) -> Slot:
        return Slot(self._set_by(creator), game)

    def games_with_one(self, creators: Iterable[tuple[str, str]]) -> list[str]:
        """Return those of these games that have a webhook. Each comes with its creator."""
        places = [(_of_player(creator), game) for game, creator in creators]
        return [
            game for (_, game), hook in zip(places, self._hashes.pick(places), strict=True) if hook
        ]

    def addresses_of(self, player: str) -> dict[str, str]:
        return {game: hook.url for game, hook in self._set_by(player).all().items()}

    def forget(self, player: str) -> None:
        self._set_by(player).erase()

    def _set_by(self, player: str) -> JsonHash[Hook]:
        return JsonHash(self._hashes, _of_player(player), Hook)


def _of_player(player: str) -> str:
    return f"game-webhooks:{player}"
