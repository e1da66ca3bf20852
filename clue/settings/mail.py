from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address

from .environment import CLUE_PUBLIC_URL, text

CLUE_MAIL_ENABLED = bool(text("EMAIL_URL"))
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 10
_host = urlsplit(CLUE_PUBLIC_URL).hostname or "localhost"
DEFAULT_FROM_EMAIL = text(
    "DEFAULT_FROM_EMAIL", f"Clue <clue@{f'[IPv6:{_host}]' if ':' in _host else _host}>"
)

try:
    sanitize_address(DEFAULT_FROM_EMAIL, "utf-8")
except ValueError:
    raise ImproperlyConfigured(
        "DEFAULT_FROM_EMAIL must be like Clue <clue@example.com>, "
        "with a name that holds punctuation in double quotes."
    ) from None

if CLUE_MAIL_ENABLED:
    try:
        _mail = environ.Env.email_url_config(text("EMAIL_URL"))
    except (ImproperlyConfigured, ValueError):
        raise ImproperlyConfigured(
            "EMAIL_URL must be like smtp+tls://user:password@host:587."
        ) from None
    globals().update({name: value for name, value in _mail.items() if value})
