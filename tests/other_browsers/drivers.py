"""WebDriver sessions in Firefox and in WebKit.

Debian has no geckodriver, so Firefox is sent the same commands over Marionette, its own transport.
"""

import json
import os
import signal
import socket
import subprocess
import time
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

from domain.events import Json
from tests.support.ports import spare_port
from tests.support.remote import eventually

PATIENCE_SECONDS = 30
WINDOW = {"width": 500, "height": 900}  # about as narrow as either browser goes
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
# Each command's name in Marionette, and its route in WebDriver.
ROUTES = {
    "Navigate": "POST /url",
    "SetWindowRect": "POST /window/rect",
    "ExecuteScript": "POST /execute/sync",
    "FindElement": "POST /element",
    "PerformActions": "POST /actions",
    "ElementSendKeys": "POST /element/{id}/value",
    "TakeScreenshot": "GET /screenshot",
}


class DriverError(Exception):
    pass


@dataclass(frozen=True)
class Browser:
    version: str
    send: Callable[..., Any]

    def open(self, url: str) -> None:
        self.send("Navigate", url=url)

    def evaluate(self, expression: str, *arguments: object) -> Any:
        return self.send("ExecuteScript", script=f"return {expression}", args=list(arguments))

    def wait_for(self, selector: str) -> None:
        """In a page that has loaded. WebKit's own wait fails when the next page comes."""
        there = "document.readyState === 'complete' && !!document.querySelector(arguments[0])"
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            with suppress(DriverError):
                if self.evaluate(there, selector):
                    return
            time.sleep(0.05)
        raise DriverError(f"The page never showed {selector}")

    def find(self, selector: str) -> Json:
        self.wait_for(selector)
        return self.send("FindElement", using="css selector", value=selector)

    def click(self, selector: str) -> None:
        """With the pointer, since Element Click refuses a target that a piece stands on."""
        element = self.find(selector)
        self.evaluate("arguments[0].scrollIntoView({block: 'center'})", element)
        box = self.evaluate("arguments[0].getBoundingClientRect().toJSON()", element)
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        steps = [
            {"type": "pointerMove", "origin": "viewport", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def type(self, selector: str, text: str) -> None:
        self.send("ElementSendKeys", id=self.find(selector)[ELEMENT], text=text)

    def screenshot(self) -> bytes:
        return b64decode(self.send("TakeScreenshot", full=False))


@contextmanager
def firefox(home: Path) -> Iterator[Browser]:
    with spare_port() as port:
        (home / "user.js").write_text(f'user_pref("marionette.port", {port});')
        command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", home]
        with (
            _running(command, home, port),
            socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS) as connection,
            connection.makefile("rb") as incoming,
        ):

            def receive() -> Any:
                """A message is its length, a colon and JSON."""
                length = b""
                while (byte := incoming.read(1)) != b":":
                    if not byte:
                        raise DriverError("Firefox has quit.")
                    length += byte
                return json.loads(incoming.read(int(length)))

            def send(name: str, **parameters: object) -> Any:
                message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
                connection.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive()
                if error:
                    raise DriverError(f"{error['error']}: {error['message']}")
                return result.get("value", result)

            receive()  # its greeting
            session = send("NewSession")
            send("SetWindowRect", **WINDOW)
            yield Browser(session["capabilities"]["browserVersion"], send)


@contextmanager
def webkit(home: Path) -> Iterator[Browser]:
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1024x24"]
    with (
        spare_port() as port,
        _running([*screen, "WebKitWebDriver", f"--port={port}"], home, port),
        httpx.Client(
            base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE_SECONDS
        ) as driver,
    ):

        def request(method: str, path: str, body: object) -> Any:
            answer = driver.request(method, path, json=body if method == "POST" else None)
            value = answer.json()["value"]
            if answer.is_error:
                raise DriverError(f"{value['error']}: {value['message']}")
            return value

        session = request("POST", "/session", {"capabilities": {}})

        def send(name: str, **parameters: object) -> Any:
            method, path = ROUTES[name].format(**parameters).split()
            return request(method, f"/session/{session['sessionId']}{path}", parameters)

        send("SetWindowRect", **WINDOW)
        yield Browser(session["capabilities"]["browserVersion"], send)


@contextmanager
def _running(command: list[str | Path], home: Path, port: int) -> Iterator[None]:
    """Until it listens. It gets a process group, so that all that it starts ends with it."""
    log = home / "output.log"
    environment = os.environ | {"HOME": str(home), "TMPDIR": str(home), "GDK_BACKEND": "x11"}
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, start_new_session=True
        )

    def listens() -> bool:
        if process.poll() is not None:
            raise DriverError(f"{command[0]} stopped:\n{log.read_text()}")
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        eventually(listens)
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()
