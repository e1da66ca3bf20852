"""Calling a mail server or a push service, so that one that hangs holds up no other."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from smtplib import SMTPRecipientsRefused, SMTPResponseException
from threading import Lock
from time import monotonic

from django.core.mail import EmailMessage

GRACE = 1  # Seconds. A service that has recovered answers within this, so others wait to see.


@dataclass(frozen=True)
class Outcome:
    """What became of a message."""

    error: str = ""
    retry_after: timedelta | None = None  # None if trying again would not help.
    gone: bool = False  # The subscription has ended.


@dataclass
class _Trial:
    lock: Lock = field(default_factory=Lock)
    began: float = 0


_on_trial: dict[str, _Trial] = {}  # The services that left this process's last call unanswered.


def call(service: str, send: Callable[[], Outcome]) -> Outcome:
    """`send` raises OSError if it gets no answer. The service then has one thread until it does."""
    trial = _on_trial.get(service) or _Trial()
    if not trial.lock.acquire(timeout=max(0, trial.began + GRACE - monotonic())):
        return Outcome("Not answering", retry_after=timedelta(0))
    try:
        trial.began = monotonic()
        outcome = send()
    except OSError as error:
        _on_trial.setdefault(service, trial)
        return Outcome(type(error).__name__, retry_after=timedelta(0))
    finally:
        trial.lock.release()
    _on_trial.pop(service, None)
    return outcome


def send_mail(mail: EmailMessage) -> Outcome:
    return call("mail", lambda: _hand_over(mail))


def _hand_over(mail: EmailMessage) -> Outcome:
    try:
        mail.send()
    except SMTPRecipientsRefused as error:
        ((code, _),) = error.recipients.values()
    except SMTPResponseException as error:
        code = error.smtp_code
    else:
        return Outcome()
    return Outcome(f"SMTP {code}", retry_after=None if code >= 500 else timedelta(0))
