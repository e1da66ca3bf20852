import secrets
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from clue.keys import private_file

from .environment import CLUE_DATA_DIR, CLUE_EMBEDDED, CLUE_PUBLIC_URL

SECRET_KEY = private_file(CLUE_DATA_DIR / "secret.key", lambda: secrets.token_urlsafe(50))

ALLOWED_HOSTS = ["*"] if CLUE_EMBEDDED else [urlsplit(CLUE_PUBLIC_URL).hostname]
CSRF_TRUSTED_ORIGINS = [CLUE_PUBLIC_URL] if CLUE_PUBLIC_URL else []

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "connect-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
