"""Requests that want Redis at the same moment share one round trip, and one sync to disk."""

from collections.abc import Sequence
from threading import Lock
from typing import Any

from redis import RedisError

from service.aside import brief_lock, give_way
from service.storage.connection import Client, RedisCommand, exchange


class _Errand:
    def __init__(self, commands: Sequence[RedisCommand]) -> None:
        self.commands = commands
        self.answers: list[Any] | None = None
        self.asleep = Lock()  # released with the answers, or when it is this one's turn to go
        self.asleep.acquire()


class Batcher:
    """Whoever finds the line free takes everybody's errands along. Alone, nobody waits."""

    def __init__(self, client: Client) -> None:
        self._redis, self._guard = client, brief_lock()
        self._waiting: list[_Errand] = []
        self._busy = False

    def one(self, *command: str | bytes | int) -> Any:
        return self.many([command])[0]

    def many(self, commands: Sequence[RedisCommand]) -> list[Any]:
        if not commands:
            return []
        errand = _Errand(commands)
        with self._guard:
            self._waiting.append(errand)
            busy, self._busy = self._busy, True
        if busy:
            errand.asleep.acquire()
        if errand.answers is None:
            self._go()
        assert errand.answers is not None
        for answer in errand.answers:
            if isinstance(answer, Exception):
                raise answer
        return errand.answers

    def _go(self) -> None:
        give_way()  # to the requests that are about to want Redis too
        with self._guard:
            errands, self._waiting = self._waiting, []
        try:
            commands = [command for errand in errands for command in errand.commands]
            answers = iter(exchange(self._redis, commands))
            for errand in errands:
                errand.answers = [next(answers) for _ in errand.commands]
        except BaseException as error:
            for errand in errands:
                errand.answers = [RedisError(str(error))]
            raise
        finally:
            for errand in errands[1:]:  # the first is our own
                errand.asleep.release()
            with self._guard:
                self._busy = bool(self._waiting)
                if self._waiting:
                    self._waiting[0].asleep.release()
