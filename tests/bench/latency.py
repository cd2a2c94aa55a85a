"""From an answer to the move on an opponent's stream, and to the updated view."""

import asyncio
import re
import time
from collections import defaultdict
from random import Random
from statistics import median

from redis.asyncio import Redis

from service.storage import keys
from tests.bench import wire
from tests.bench.club import DAYS, club
from tests.bench.figures import p99, spread
from tests.bench.turns import turns_a_second

LOOK_SECONDS = 0.02
CLUB_RATE, CLUB_GAMES, CLUB_TURNS = 20, 50, 12  # moves a second, games, and turns of each
CLUB_LOOK_SECONDS = 0.002


async def _watch(port, race, seen, ready):
    async with wire.connection(port) as (reader, writer):
        writer.write(wire.request(f"/api/v1/games/{race.id}/stream?after={race.start}"))
        await reader.readuntil(b"retry:")
        ready.set()
        while not seen or seen[-1][0] < race.versions[-1]:
            if found := re.search(rb"id: (\d+)\n", await reader.readuntil(b"}\n\n")):
                seen.append((int(found[1]), time.perf_counter()))


async def _measure(here, races, rate):
    answered, streamed, viewed = defaultdict(list), defaultdict(list), defaultdict(list)
    waiting, unviewed = list(races), {}

    async def queue(offset):
        await asyncio.sleep(offset)
        due = time.perf_counter()
        async with wire.connection(here.port) as line:
            while waiting:
                race, ready = waiting.pop(), asyncio.Event()
                watcher = asyncio.create_task(_watch(here.port, race, streamed[race.id], ready))
                await ready.wait()
                unviewed[race.id] = race.versions[-1]
                for sent, version in zip(race.requests, race.versions, strict=True):
                    due += wire.CONNECTIONS / rate
                    await asyncio.sleep(due - time.perf_counter())
                    await wire.ask(line, sent)
                    answered[race.id].append((version, time.perf_counter()))
                await watcher

    queues = asyncio.gather(*(queue(n / rate) for n in range(wire.CONNECTIONS)))
    script = """local versions = {}
        for i, key in ipairs(KEYS) do versions[i] = redis.call('HGET', key, 'version') end
        return versions"""
    async with Redis.from_url(here.redis_url) as redis:
        while unviewed or not queues.done():
            await asyncio.sleep(LOOK_SECONDS)
            games = list(unviewed)
            versions = await redis.eval(
                script, len(games), *(keys.view(f"game:{game}") for game in games)
            )
            for game, version in zip(games, map(int, versions), strict=True):
                viewed[game].append((version, time.perf_counter()))
                if version == unviewed[game]:
                    del unviewed[game]
    await queues

    def delays(seen):
        return [
            1000 * max(0, next(then for shown, then in seen[game] if shown >= version) - at)
            for game, answers in answered.items()
            for version, at in answers
        ]

    return p99(delays(streamed)), p99(delays(viewed))


def report(options):
    with club(options.web_processes) as here:
        rate = max(turns_a_second(here, [here.race() for _ in range(64)]) for _ in range(2)) / 2
        rounds = []
        for _ in range(options.rounds):
            races = [here.race() for _ in range(64)]
            here.catch_up()
            rounds.append(asyncio.run(_measure(here, races, rate)))
    streams, views = zip(*rounds, strict=True)
    yield f"at {rate:.0f} turns a second"
    yield f"p99 to the opponent's stream: {spread(streams)} ms"
    yield f"p99 to the stored view: {spread(views)} ms"


async def to_the_view(here, races):
    """Play at random moments, and return the milliseconds from sending each move to its view."""
    random, delays = Random(), []
    seconds = len(races) * CLUB_TURNS / CLUB_RATE

    async def play(race, redis):
        moments = sorted(began + random.uniform(0, seconds) for _ in range(CLUB_TURNS))
        async with wire.connection(here.port) as line:
            for moment, sent, version in zip(moments, race.requests, race.versions, strict=False):
                await asyncio.sleep(moment - time.perf_counter())
                sent_at = time.perf_counter()
                await wire.ask(line, sent)
                while int(await redis.hget(keys.view(f"game:{race.id}"), "version")) < version:
                    await asyncio.sleep(CLUB_LOOK_SECONDS)
                delays.append(1000 * (time.perf_counter() - sent_at))

    began = time.perf_counter()
    async with Redis.from_url(here.redis_url) as redis:
        await asyncio.gather(*(play(race, redis) for race in races))
    return delays


def report_at_a_club(options):
    rounds = []
    with club(options.web_processes, rate_limits="on") as here:
        turns_a_second(here, [here.race(clock=DAYS) for _ in range(8)])
        for _ in range(options.rounds):
            races = [here.race(clock=DAYS) for _ in range(CLUB_GAMES)]
            here.catch_up()
            rounds.append(asyncio.run(to_the_view(here, races)))
    yield f"at {CLUB_RATE} moves a second, from sending a move to its stored view"
    yield f"median: {spread([*map(median, rounds)])} ms; p99: {spread([*map(p99, rounds)])} ms"
