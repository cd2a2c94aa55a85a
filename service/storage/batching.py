"""Requests that want Redis at the same moment share one round trip, and one sync to disk."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any

from redis import RedisError

from service.storage.connection import Client

RedisCommand = tuple[object, ...]


@dataclass(slots=True)
class _Errand:
    commands: Sequence[RedisCommand]
    answers: list[Any] | None = None


class Batcher:
    """Whoever finds the line free takes everybody's errands along. Alone, nobody waits."""

    def __init__(self, client: Client) -> None:
        self._redis, self._line, self._waiting = client, Lock(), deque[_Errand]()

    def one(self, *command: object) -> Any:
        return self.many([command])[0]

    def many(self, commands: Sequence[RedisCommand]) -> list[Any]:
        if not commands:
            return []
        self._waiting.append(errand := _Errand(commands))
        with self._line:
            if errand.answers is None:
                self._run([self._waiting.popleft() for _ in range(len(self._waiting))])
        assert errand.answers is not None
        for answer in errand.answers:
            if isinstance(answer, Exception):
                raise answer
        return errand.answers

    def _run(self, errands: Sequence[_Errand]) -> None:
        try:
            pipe = self._redis.pipeline(transaction=False)
            for errand in errands:
                for command in errand.commands:
                    pipe.execute_command(*command)
            answers = iter(pipe.execute(raise_on_error=False))
        except BaseException as error:
            for errand in errands:
                errand.answers = [RedisError(str(error))]
            raise
        for errand in errands:
            errand.answers = [next(answers) for _ in errand.commands]
