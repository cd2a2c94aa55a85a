"""What a part of the service must do if it keeps something about a player."""

from typing import Protocol


class Personal(Protocol):
    def export(self, player: str) -> object:
        """All that it keeps about the player, as JSON."""

    def forget(self, player: str) -> None:
        """Erase it."""
