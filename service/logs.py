"""Log lines: each carries the id of its request, and none carries a secret."""

import logging
import re
import time
from contextvars import ContextVar
from functools import lru_cache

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
    def format(self, record: logging.LogRecord) -> str:
        if record.name == REQUESTS:
            message = record.getMessage()
        else:
            message = _SECRETS.sub(r"\1\2\3\4***", super().format(record))
        when, request = f"{_second(int(record.created))},{record.msecs:03.0f}", request_id.get()
        return f"{when} {record.levelname} {record.name}: {request and f'[{request}] '}{message}"


@lru_cache(1)
def _second(since_1970: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(since_1970))


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Lines())
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    # No line shows these, and every request would pay for finding them.
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    logging._srcfile = None
