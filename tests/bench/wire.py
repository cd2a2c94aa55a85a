"""The lightest HTTP client that will do, since it shares two cores with the server."""

import asyncio
import json
import secrets
import time
from contextlib import asynccontextmanager

CONNECTIONS = 32


def request(path, token=None, body=None):
    lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1", "Host: bench"]
    content = b"" if body is None else json.dumps(body).encode()
    if token:
        lines.append(f"Authorization: Bearer {token}")
    if content:
        lines += [
            "Content-Type: application/json",
            f"Content-Length: {len(content)}",
            f"Idempotency-Key: {secrets.token_hex(16)}",
        ]
    return "\r\n".join([*lines, "", ""]).encode() + content


@asynccontextmanager
async def connection(port):
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**22)
    try:
        yield reader, writer
    finally:
        writer.close()


async def ask(line, sent):
    """The answer's body. Anything but a 200 ends the benchmark."""
    reader, writer = line
    writer.write(sent)
    head = await reader.readuntil(b"\r\n\r\n")
    body = await reader.readexactly(int(head.partition(b"Content-Length: ")[2].partition(b"\r")[0]))
    assert head.startswith(b"HTTP/1.1 200"), body
    return body


def play(port, scripts):
    """Send each script's requests in order, on 32 connections. Returns how many were answered."""
    waiting = list(scripts)

    async def queue():
        async with connection(port) as line:
            while waiting:
                for sent in waiting.pop():
                    await ask(line, sent)

    async def everybody():
        await asyncio.gather(*(queue() for _ in range(CONNECTIONS)))

    asyncio.run(everybody())
    return sum(map(len, scripts))


def timed(port, requests):
    """Milliseconds for each request, one after another on one connection."""

    async def each():
        times = []
        async with connection(port) as line:
            for sent in requests:
                began = time.perf_counter()
                await ask(line, sent)
                times.append(1000 * (time.perf_counter() - began))
        return times

    return asyncio.run(each())
