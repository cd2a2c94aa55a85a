"""Try once to reach somebody else's server, with a limit on the whole time taken."""

import socket
import ssl
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from http.client import HTTPException
from threading import Lock, Thread

from domain.messages import Message, msg

Connect = Callable[[str, int], socket.socket]


@dataclass(eq=False)
class Failure(Exception):
    """An attempt has failed. This holds none of the receiver's words, which could be anything."""

    code: str
    status: int | None = None
    smtp: bool = False  # In an SMTP status, 4xx and 5xx mean the opposite of HTTP's.
    retry_after: float | datetime | None = None  # A number is in seconds.

    def __str__(self) -> str:
        return self.code

    @property
    def reason(self) -> Message:
        return {
            "bad_url": msg("Give a whole http or https address, with no password in it."),
            "unknown_host": msg("The receiver’s host name can’t be found."),
            "private_address": msg("This server sends nothing to private network addresses."),
            "timed_out": msg("The receiver took too long."),
            "bad_certificate": msg("The receiver’s certificate can’t be trusted."),
            "no_encryption": msg(
                "The receiver offers no encrypted connection that this server can use."
            ),
            "login_failed": msg("This server can’t log in to its mail server. Tell the host."),
            "refused": msg("The receiver answered with status {status}.", status=self.status),
            "unreachable": msg("The receiver can’t be reached."),
        }[self.code]


@cache
def tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def attempt(seconds: float, talk: Callable[[Connect], None]) -> None:
    """Run `talk`, and cut the connections that it made when time is up.

    A socket's own timeout is per read, so a receiver that drips bytes would never meet it.
    """
    outcome: Future[None] = Future()
    connections: list[socket.socket] = []
    lock, over = Lock(), False

    def connect(host: str, port: int) -> socket.socket:
        connection = socket.create_connection((host, port), timeout=seconds)
        with lock:
            if over:
                connection.close()
                raise TimeoutError
            connections.append(connection.dup())  # TLS takes the original over.
        return connection

    def run() -> None:
        try:
            talk(connect)
            outcome.set_result(None)
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    try:
        outcome.result(seconds)
    except TimeoutError:
        raise Failure("timed_out") from None
    except ssl.SSLCertVerificationError:
        raise Failure("bad_certificate") from None
    except socket.gaierror as error:
        raise Failure("unknown_host") from error
    except ssl.SSLError as error:
        hung_up = isinstance(error, ssl.SSLEOFError | ssl.SSLZeroReturnError)
        raise Failure("unreachable" if hung_up else "no_encryption") from error
    except (OSError, HTTPException, UnicodeError) as error:
        raise Failure("unreachable") from error
    finally:
        with lock:
            over = True
        for connection in connections:
            with connection, suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
