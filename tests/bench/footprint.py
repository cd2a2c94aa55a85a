"""Memory per race and per event stream, and the weight of the game's page."""

import re
import resource
import socket
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median
from urllib.parse import urljoin

import httpx

from projections.views import TO_PACK
from service.eventstore.views import ViewStore
from service.features.accounts.commands import AccountCommands
from tests.bench import wire
from tests.bench.club import club
from tests.bench.figures import SHORT_ROUNDS, ratio, spread

STREAMS = 5000


def report_memory(options):
    with club(options.web_processes) as here:

        def stored_bytes():
            here.catch_up()
            return sum(
                here.redis.memory_usage(key, samples=0) or 0
                for key in here.redis.scan_iter("velodrome:*", 1000)
            )

        before = stored_bytes()
        turns = wire.play(here.port, [here.race().requests for _ in range(200)])
        each = (stored_bytes() - before) / 200
        for stream in here.velodrome[ViewStore].lowest([TO_PACK], 200):
            assert here.velodrome[ViewStore].pack(stream)
        packed = (stored_bytes() - before) / 200
    yield f"a finished race of {turns / 200:.0f} commands, with all its views: {each / 1000:.1f} KB"
    yield f"packed, with its places on lists and its ratings: {packed / 1000:.1f} KB"


def _resident_kb(pids):
    statuses = (Path(f"/proc/{pid}/status").read_text() for pid in pids)
    return sum(int(re.search(r"VmRSS:\s+(\d+)", status)[1]) for status in statuses)


def _allow_many_sockets():
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 20_000), hard))


def report_streams(options):
    _allow_many_sockets()
    with club(1) as quiet, club(1) as watched, ExitStack() as streams:
        idle = [watched.race() for _ in range(50)]
        for here in (quiet, watched):
            wire.timed(here.port, here.race().requests)
        before = _resident_kb(watched.processes("web"))
        for n in range(STREAMS):
            race, line = (
                idle[n % len(idle)],
                streams.enter_context(socket.create_connection(("127.0.0.1", watched.port))),
            )
            line.sendall(wire.request(f"/api/v1/games/{race.id}/stream?after={race.start}"))
            assert line.recv(4096).startswith(b"HTTP/1.1 200")
        each = (_resident_kb(watched.processes("web")) - before) / STREAMS
        times = {quiet: [], watched: []}
        for _ in range(SHORT_ROUNDS * options.rounds):
            for here, taken in times.items():
                taken.append(median(wire.timed(here.port, here.race().requests)))
                here.catch_up()
    yield f"{STREAMS:,} open streams: {each:.1f} KB each"
    yield f"a command with none open: {spread(times[quiet], 2)} ms"
    yield f"with them: {spread(times[watched], 2)} ms"
    yield f"with / without: {ratio(times[watched], times[quiet])}"


def _drain(lines):
    """Those of the sockets that have been sent an event since the last look."""
    told = []
    for line in lines:
        with suppress(BlockingIOError):
            told += [line] * (b"data:" in line.recv(65_536, socket.MSG_DONTWAIT))
    return told


def report_personal_streams(options):
    _allow_many_sockets()
    with club(1) as quiet, club(1) as here, ExitStack() as streams:

        def listen(token):
            line = streams.enter_context(socket.create_connection(("127.0.0.1", here.port)))
            line.sendall(wire.request("/api/v1/me/stream", token))
            assert line.recv(4096).startswith(b"HTTP/1.1 200")
            return line

        accounts = here.velodrome[AccountCommands]
        others = [accounts.sign_up(f"Idler {n}")[1] for n in range(STREAMS - len(here.tokens))]
        for server in (quiet, here):
            wire.timed(server.port, server.race().requests)
        before = _resident_kb(here.processes("web"))
        lines = [*map(listen, [*others, *here.tokens.values()])]
        each = (_resident_kb(here.processes("web")) - before) / STREAMS
        times, told, reads = {quiet: [], here: []}, set(), {quiet: [], here: []}
        for _ in range(SHORT_ROUNDS * options.rounds):
            for server, taken in times.items():
                requests = server.race().requests
                server.catch_up()
                start = server.redis.info("stats")["total_commands_processed"]
                taken.append(median(wire.timed(server.port, requests)))
                server.catch_up()
                done = server.redis.info("stats")["total_commands_processed"] - start
                reads[server].append(done / len(requests))
            told.add(len(_drain(lines)))
    yield f"{STREAMS:,} personal streams, each of another player: {each:.1f} KB each"
    yield f"streams told of a race of four: {sorted(told)}"
    without, with_them = spread(reads[quiet], 0), spread(reads[here], 0)
    yield f"Redis commands a move: {without} with none open, {with_them} with them"
    yield f"a command's time, with / without: {ratio(times[here], times[quiet])}"


def report_page(options):
    with club(1) as here, httpx.Client(base_url=here.server.url, trust_env=False) as browser:
        browser.headers["Authorization"] = f"Bearer {next(iter(here.tokens.values()))}"
        for name in ("spokes", "kanno"):
            game = browser.post("/api/v1/games", json={"game": name, "hot_seat": True}).json()
            paths, weight = [f"/games/{game['id']}", f"/api/v1/games/{game['id']}/choices"], 0
            for path in paths:
                answer = browser.get(path).raise_for_status()
                weight += answer.num_bytes_downloaded
                linked = re.findall(
                    r'(?:src|href)="(/static/[^"]+)"|(?:from|import) "(\.[^"]+)"', answer.text
                )
                paths += sorted({urljoin(path, a or b) for a, b in linked} - set(paths))
            yield f"{name}, first load: {weight / 1000:.0f} KB as sent, in {len(paths)} requests"
