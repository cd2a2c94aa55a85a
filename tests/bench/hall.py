"""What one client's work costs another's move, and how costs grow with size."""

import asyncio
import time
from functools import partial
from random import Random
from statistics import median

from domain.chance import RandomChance
from domain.table import commands as c
from domain.table.seating import agree_terms
from domain.table.unit_of_work import UnitOfWork
from projections import game, review, timeline
from tests.bench import wire
from tests.bench.club import club, cpu_ms, greedy
from tests.bench.figures import p99, spread
from tests.support.remote import player_at, post

ENTRANTS, WATCHERS, SECONDS, MOVES_A_SECOND = 2000, 300, 20, 20
SWISS = {"type": "swiss", "rounds": 5, "table_size": 4}


def _tournament(api, entrants):
    """In its second round. Returns its path, and a request for each result still to come."""
    terms = {"name": "Open", "game": "spokes", "play": "in_person", "format": SWISS}
    path = f"/tournaments/{post(api, '/tournaments', **terms)['id']}"
    roster = "name\n" + "\n".join(f"Rider {n}" for n in range(entrants))
    api.post(f"{path}/entrants/import", content=roster).raise_for_status()

    def results(number):
        for table in post(api, f"{path}/rounds", number=number)["tables"]:
            places = {each: n for n, each in enumerate(table["entrants"], start=1)}
            yield f"{path}/rounds/{number}/tables/{table['number']}/result", {"places": places}

    for address, body in list(results(1)):
        api.put(address, json=body).raise_for_status()
    return path, list(results(2))


async def _watch(port, path, version, spread_seconds, fetches):
    """As the page's script does, or with no pauses at all."""
    page = wire.request(path).replace(b"\r\n", b"\r\nAccept-Encoding: gzip\r\n", 1)
    moved, random = asyncio.Event(), Random()

    async def listen():
        async with wire.connection(port) as (reader, writer):
            writer.write(wire.request(f"/api/v1{path}/stream?after={version}"))
            while await reader.readuntil(b"}\n\n"):
                moved.set()

    async with asyncio.TaskGroup() as tasks, wire.connection(port) as line:
        tasks.create_task(listen())
        while await moved.wait():
            await asyncio.sleep(random.random() * spread_seconds)
            moved.clear()
            fetches.append(len(await wire.ask(line, page)))
            await asyncio.sleep(1 if spread_seconds else 0)


async def _crowded(here, api, path, results, spread_seconds):
    moves = [sent for _ in range(12) for sent in here.race().requests][: SECONDS * MOVES_A_SECOND]
    version, times, fetches = api.get(path).json()["version"], [], []
    watch = here.port, path, version, spread_seconds, fetches
    crowd = [asyncio.create_task(_watch(*watch)) for _ in range(WATCHERS)]
    await asyncio.sleep(2)
    began = time.perf_counter()

    async def report():
        for second in range(SECONDS):
            await asyncio.sleep(began + second - time.perf_counter())
            address, body = results.pop()
            (await asyncio.to_thread(api.put, address, json=body)).raise_for_status()

    reporting = asyncio.create_task(report())
    async with wire.connection(here.port) as line:
        for number, sent in enumerate(moves):
            await asyncio.sleep(began + number / MOVES_A_SECOND - time.perf_counter())
            asked = time.perf_counter()
            await wire.ask(line, sent)
            times.append(1000 * (time.perf_counter() - asked))
    await reporting
    assert not any(watcher.done() for watcher in crowd)
    return p99(times), len(fetches) / (time.perf_counter() - began), median(fetches)


def report_hall(options):
    with club(options.web_processes) as here, player_at(here.server) as api:
        path, results = _tournament(api, ENTRANTS)
        for name, seconds in (("as the page does", ENTRANTS * 0.002), ("at every event", 0)):
            rounds = [
                asyncio.run(_crowded(here, api, path, results, seconds))
                for _ in range(options.rounds)
            ]
            slowest, rates, sizes = zip(*rounds, strict=True)
            yield f"{WATCHERS} watchers who fetch {name}: {spread(rates)} pages a second"
            yield f"  of {sizes[0] / 1000:.1f} KB; an unrelated move's p99: {spread(slowest)} ms"


def _takebacks(count):
    random = Random(0)
    uow = UnitOfWork(agree_terms("spokes", {}, 2, hot_seat=True), 0, RandomChance(random))
    for _ in range(2):
        uow.execute(c.Join("a"), "a")
    for _ in range(count):
        [seat] = uow.table.waiting_for
        uow.execute(greedy(uow.table, random), "a", seat)
        uow.execute(c.RequestTakeback(), "a", seat)
    return uow.entries


def _least_seconds(work):
    def once():
        began = time.process_time()
        work()
        return time.process_time() - began

    return min(once() for _ in range(9))


def report_growth(options):
    folds = {
        "history": lambda entries: game.fold(None, entries),
        "timeline": lambda entries: timeline.fold(None, entries),
        "review": review.standing_moves,
    }
    games = _takebacks(120), _takebacks(1200)
    for name, fold in folds.items():
        few, many = (_least_seconds(partial(fold, entries)) for entries in games)
        yield f"{name}, at 1,200 takebacks against 120: {many / few:.1f} times"

    pages = "", "/display", "/print", "/audit", "/console?tab=entrants", "/console?tab=rounds"
    routes = "", "/standings", "/entrants", "/rounds", "/audit", "/standings.csv"
    with club(1) as here, player_at(here.server) as api:
        events = [_tournament(api, entrants) for entrants in (200, 2000)]

        def cost(event, address):
            """Of a result, and of the first read after it."""
            (path, results), pids = event, here.processes()
            before = cpu_ms(pids)
            for _ in range(4):
                result, body = results.pop()
                api.put(result, json=body).raise_for_status()
                here.catch_up()
                api.get(address.format(path)).raise_for_status()
            return (cpu_ms(pids) - before) / 4

        pages = [f"{here.server.url}{{}}{page}" for page in pages]
        for address in (*pages, *(f"{{}}{route}" for route in routes)):
            few, many = (cost(event, address) for event in events)
            name = address.replace(here.server.url, "page ").format("T")
            yield f"a result, then {name}: {few:.0f} ms at 200 entrants, {many:.0f} at 2,000"
