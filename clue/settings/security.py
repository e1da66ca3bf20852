import secrets
import socket
from ipaddress import ip_network
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from clue.keys import private_file
from clue.network import lan_addresses

from .environment import CLUE_DATA_DIR, CLUE_EMBEDDED, CLUE_PUBLIC_URL, words
from .mail import CLUE_MAIL_ENABLED

SECRET_KEY = private_file(CLUE_DATA_DIR / "secret.key", lambda: secrets.token_urlsafe(50))

if CLUE_EMBEDDED and not CLUE_MAIL_ENABLED:
    # A laptop changes networks, and goes by names that only the router knows.
    ALLOWED_HOSTS = ["*"]
else:
    # Mailed links repeat the Host header, so a stranger must not be able to choose it.
    ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
    if CLUE_PUBLIC_URL:
        ALLOWED_HOSTS.append(split_domain_port(urlsplit(CLUE_PUBLIC_URL).netloc)[0])
    if CLUE_EMBEDDED:
        ALLOWED_HOSTS += [*lan_addresses(), socket.gethostname(), f"{socket.gethostname()}.local"]
CSRF_TRUSTED_ORIGINS = [CLUE_PUBLIC_URL] if CLUE_PUBLIC_URL else []

try:
    CLUE_TRUSTED_PROXIES = [ip_network(word) for word in words("CLUE_TRUSTED_PROXIES")]
except ValueError as error:
    raise ImproperlyConfigured(
        f"CLUE_TRUSTED_PROXIES must list addresses or networks, like 127.0.0.1,10.0.0.0/8: {error}."
    ) from None

if not CLUE_EMBEDDED and CLUE_PUBLIC_URL.startswith("https:"):
    if not CLUE_TRUSTED_PROXIES:
        raise ImproperlyConfigured(
            "An https CLUE_PUBLIC_URL needs CLUE_TRUSTED_PROXIES: the address of the proxy that "
            "handles TLS, like 127.0.0.1."
        )
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains and preloading would bind the owner's other sites, for good.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Over plain HTTP it is only a console error, so clue.middleware sends it with HTTPS alone.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None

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
