"""How long bots keep a person waiting, against what that person's own move takes."""

import asyncio
import re
import time
from contextlib import suppress
from random import Random
from statistics import median

from domain.table import commands as c
from domain.table.compound import Create, Open
from domain.table.seating import agree_terms
from service.eventstore import queues
from service.eventstore.idempotency import Caller
from service.features.games.commands import GameCommands
from service.features.games.store import Tables
from tests.bench import wire
from tests.bench.club import club, greedy
from tests.bench.figures import SHORT_ROUNDS, ratio, spread

QUIET_SECONDS = 0.3  # A person's move comes after up to this much quiet.


async def _reply(here, line, game, token, sent):
    """Send a move, and return the milliseconds to its answer, and from then to the last reply."""
    tables, path = here.velodrome[Tables], f"/api/v1/games/{game}"
    async with wire.connection(here.port) as (reader, writer):
        writer.write(wire.request(f"{path}/stream?after={tables.load(game).version}", token))
        await reader.readuntil(b"retry:")
        await asyncio.sleep(Random().uniform(QUIET_SECONDS / 2, QUIET_SECONDS))
        began = time.perf_counter()
        await wire.ask(line, sent)
        answered, seen = time.perf_counter(), {}
        while _waits_for_a_bot(table := tables.load(game)) or table.version not in seen:
            with suppress(TimeoutError):  # The log is read only in a lull, to leave the cores free.
                while event := await asyncio.wait_for(reader.readuntil(b"}\n\n"), QUIET_SECONDS):
                    if found := re.search(rb"id: (\d+)\n", event):
                        seen[int(found[1])] = time.perf_counter()
    return 1000 * (answered - began), 1000 * (seen[table.version] - answered)


def _waits_for_a_bot(table):
    return any(map(table.bot_at, table.waiting_for))


async def phases(here, count):
    """In new wars against two `easy` bots, time a pass and the marches that follow it."""
    (host, token), found = next(iter(here.tokens.items())), []
    tables, games = here.velodrome[Tables], here.velodrome[GameCommands]
    async with wire.connection(here.port) as line:
        while len(found) < count:
            game, terms = Caller(host).new_id(), agree_terms("kanno", {}, 3, host=host)
            games.handle(game, Create(terms, bots=["easy", "easy"]), Caller(host))
            here.catch_up(queues.BOTS, queues.VIEWS)
            path, before = f"/api/v1/games/{game}", tables.load(game).version
            await wire.ask(line, wire.request(path, token))  # A page would have read the game.
            body = {"expected_version": before, "command": {"type": "pass"}}
            times = await _reply(
                here, line, game, token, wire.request(f"{path}/commands", token, body)
            )
            commands = sum(bool(entry.cause) for entry in tables.entries(game, before)) - 1
            found.append((*times, commands))
    return found


async def answers(here, count, wars):
    """Time an `easy` bot's answer in a race, while so many wars have only bots."""
    (host, token), found = next(iter(here.tokens.items())), []
    tables, games = here.velodrome[Tables], here.velodrome[GameCommands]
    async with wire.connection(here.port) as line:

        def move(game):
            table = tables.load(game)
            body = {"expected_version": table.version, "command": greedy(table, Random()).as_json()}
            return wire.request(f"/api/v1/games/{game}/commands", token, body)

        for _ in range(count):
            game, terms = Caller(host).new_id(), agree_terms("spokes", {}, 2, host=host)
            games.handle(game, Create(terms, bots=["easy"]), Caller(host))
            here.catch_up(queues.BOTS, queues.VIEWS)
            await wire.ask(line, move(game))  # Whoever lines up last also rides first.
            sent = move(game)
            for _ in range(wars):
                war = Open(agree_terms("kanno", {}, 3), [c.AddBot("easy")] * 3)
                games.handle(Caller(host).new_id(), war)
            found.append((await _reply(here, line, game, token, sent))[1])
    return found


def report(options):
    with club(options.web_processes) as here:
        asyncio.run(phases(here, 3))
        own, theirs, commands = zip(
            *asyncio.run(phases(here, SHORT_ROUNDS * options.rounds)), strict=True
        )
        yield f"a person's pass: {spread(own, 1)} ms"
        yield f"the bots' phase: {spread(theirs)} ms, for {median(commands):.0f} commands"
        yield f"phase / pass: {ratio(theirs, own)}"
        for wars in (0, 1, 20):
            waits = asyncio.run(answers(here, 2 * options.rounds, wars))
            yield f"a bot's answer in a race, beside {wars} wars of bots alone: {spread(waits)} ms"
