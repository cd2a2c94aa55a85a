from typing import Literal

from domain.events import Event

Visibility = Literal["public", "private"]


class BoardCreated(Event, name="board_created", version=1):
    game: str
    owner: str


class BoardRevised(Event, name="board_revised", version=1):
    digest: str  # The board's data is kept under this digest.


class BoardVisibilitySet(Event, name="board_visibility_set", version=1):
    visibility: Visibility


class BoardHidden(Event, name="board_hidden", version=1):
    hidden: bool  # It is false when a moderator shows the board again.


class BoardDeleted(Event, name="board_deleted", version=1):
    """The board is gone. If the cause names no player, a moderator has removed it."""
