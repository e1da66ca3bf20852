"""A log that the host can read while playing, and paste into a bug report."""

import logging
import traceback
from collections.abc import Mapping

OWN_LOGGERS = ("accounts", "clue", "games")
CELERY_FIELDS = ("name", "id", "description")
# These describe the machine. The message of any other exception may quote a card or a token.
PLAIN_ERRORS = {"ImproperlyConfigured", "OperationalError", "ConnectionError", "TimeoutError"}
HIDDEN = "…"


def _describe(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, OSError) and error.strerror:
        return f"{name}: {error.strerror}"
    return f"{name}: {error}" if name in PLAIN_ERRORS else name


def _traceback(error: BaseException | None) -> str:
    if error and type(error).__name__ == "ConnectionError":
        return _describe(error)  # An outage repeats every second, and its frames say nothing.
    parts: dict[int, str] = {}
    while error and id(error) not in parts:
        parts[id(error)] = "".join(traceback.format_tb(error.__traceback__)) + _describe(error)
        error = error.__cause__ or error.__context__
    return "\nwhich led to:\n".join(reversed(parts.values()))


def _message(record: logging.LogRecord) -> str:
    if match := getattr(getattr(record, "request", None), "resolver_match", None):
        # Paths hold game codes and sign-in tokens; their patterns do not.
        return f"{getattr(record, 'status_code', 'Error')} at /{match.route}"

    own = record.name.partition(".")[0] in OWN_LOGGERS

    def safe(value: object) -> object:
        if isinstance(value, BaseException):
            return _describe(value)
        return value if own or isinstance(value, int | float) else HIDDEN

    message = record.msg if isinstance(record.msg, str) else str(safe(record.msg))
    if isinstance(record.args, Mapping):
        message %= {k: v if k in CELERY_FIELDS else safe(v) for k, v in record.args.items()}
    elif record.args:
        message %= tuple(map(safe, record.args))
    # Libraries put their dumps of messages and tasks after the first line.
    return message if own else message.strip().partition("\n")[0]


class DiscreetFormatter(logging.Formatter):
    """Says what failed and on which line, but not with which values."""

    def format(self, record: logging.LogRecord) -> str:
        try:
            message = _message(record)
        except (KeyError, TypeError, ValueError):
            # Left to `logging`, a malformed call would be reported with all its arguments.
            message = f"{record.pathname}:{record.lineno}"
        if record.exc_info:
            message += "\n" + _traceback(record.exc_info[1])
        return f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"
