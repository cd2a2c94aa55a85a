"""Players' names, remembered for the rest of the second."""

from collections.abc import Callable, Iterable, Mapping, Sequence


class RecentNames:
    """A name never changes, but it can be erased, and by another process. Hence only a second."""

    def __init__(
        self, look_up: Callable[[Iterable[str]], Mapping[str, str]], now: Callable[[], int]
    ) -> None:
        self._look_up, self._now = look_up, now
        self._second, self._names = 0, dict[str, str]()

    def including(self, players: Sequence[str]) -> Mapping[str, str]:
        if self._second != (second := self._now() // 1000):
            self._second, self._names = second, {}
        names = self._names
        if missing := [player for player in players if player not in names]:
            names |= self._look_up(missing)
        return names

    def clear(self) -> None:
        self._names = {}
