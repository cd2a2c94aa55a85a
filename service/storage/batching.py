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
        self.asleep = Lock()  # It is released with the answers, or when this job must send a batch.
        self.asleep.acquire()


class Batcher:
    """A batcher lets the first request that finds Redis idle send all the waiting commands."""

    def __init__(self, client: Client) -> None:
        self._redis, self._guard = client, Lock()
        self._waiting: list[_Job] = []
        self._busy = False

    def one(self, *command: str | bytes | int) -> Any:
        return self._exchange([command])[0]

    def many(self, commands: Sequence[RedisCommand]) -> list[Any]:
        """Run commands and return their answers. A long list goes in parts, to let others in."""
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
        yield_to_other_requests()  # They may be about to want Redis too.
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
            for job in jobs[1:]:  # The first job is our own.
                job.asleep.release()
            with self._guard:
                self._busy = bool(self._waiting)
                if self._waiting:
                    self._waiting[0].asleep.release()
