"""Log lines: each carries the id of its request, and none carries a secret."""

import logging
import re
from contextvars import ContextVar

REQUESTS = "velodrome.requests"
request_id: ContextVar[str] = ContextVar("request_id", default="")

# Our own lines name no secret. These catch what an exception or a library quotes.
_SECRETS = re.compile(
    r"(://[^\s:/@]*:)\S*(?=@)"
    r"|(/(?:reset|verify-mail|unsubscribe)/)[^\s<'\"][^\s'\"]*"
    r"|(\b(?:invite|password)=|\bBearer )[^\s&'\"]+"
    r"|(\b[0-9a-f]{12}\.)[\w-]{32}"
)


class Lines(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(request)s%(message)s")

    def format(self, record: logging.LogRecord) -> str:
        request = request_id.get()
        record.request = request and f"[{request}] "
        line = super().format(record)
        return line if record.name == REQUESTS else _SECRETS.sub(r"\1\2\3\4***", line)


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Lines())
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    # No line shows these, and every request would pay for finding them.
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    logging._srcfile = None
