"""Each line in the log carries the id of its request, and none carries a secret."""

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


class LogFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = super().format(record)
        if record.name != REQUESTS:
            message = _SECRETS.sub(r"\1\2\3\4***", message)
        when, request = self.formatTime(record), request_id.get()
        return f"{when} {record.levelname} {record.name}: {request and f'[{request}] '}{message}"


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(LogFormatter())
    logging.basicConfig(level=logging.INFO, handlers=[handler])
