"""Requests that want Redis at the same moment share one round trip, and one sync to disk."""

from collections.abc import Sequence
from threading import Lock
from typing import Any

from redis import RedisError

from service.runtime.threads import yield_to_other_requests
from service.storage.connection import Client, RedisCommand, exchange

MOST_AT_ONCE = 400


class _Job:
    def __init__(self, commands: Sequence[RedisCommand]) -> None:
        self.commands = commands
        self.answers: list[Any] | None = None
        self.asleep = Lock()  # released with the answers, or when this one must send the batch
        self.asleep.acquire()


class Batcher:
    """The first request to find Redis idle sends the commands of all that are waiting."""

    def __init__(self, client: Client) -> None:
        self._redis, self._guard = client, Lock()
        self._waiting: list[_Job] = []
        self._busy = False

    def one(self, *command: str | bytes | int) -> Any:
        return self._exchange([command])[0]

    def many(self, commands: Sequence[RedisCommand]) -> list[Any]:
        """A long list goes in parts, so that other requests get in between."""
        parts = (commands[n : n + MOST_AT_ONCE] for n in range(0, len(commands), MOST_AT_ONCE))
        return [answer for part in parts for answer in self._exchange(part)]

    def _exchange(self, commands: Sequence[RedisCommand]) -> list[Any]:
        job = _Job(commands)
        with self._guard:
            self._waiting.append(job)
            busy, self._busy = self._busy, True
        if busy:
            job.asleep.acquire()
        if job.answers is None:
            self._send()
        assert job.answers is not None
        for answer in job.answers:
            if isinstance(answer, Exception):
                raise answer
        return job.answers

    def _send(self) -> None:
        yield_to_other_requests()  # they may be about to want Redis too
        with self._guard:
            jobs, self._waiting = self._waiting, []
        try:
            commands = [command for job in jobs for command in job.commands]
            answers = iter(exchange(self._redis, commands))
            for job in jobs:
                job.answers = [next(answers) for _ in job.commands]
        except BaseException as error:
            for job in jobs:
                job.answers = [RedisError(str(error))]
            raise
        finally:
            for job in jobs[1:]:  # the first is our own
                job.asleep.release()
            with self._guard:
                self._busy = bool(self._waiting)
                if self._waiting:
                    self._waiting[0].asleep.release()
