import secrets
from hashlib import sha256
from ipaddress import ip_network
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from clue.keys import private_file

from .environment import CLUE_DATA_DIR, CLUE_EMBEDDED, CLUE_PUBLIC_URL, words

SECRET_KEY = private_file(CLUE_DATA_DIR / "secret.key", lambda: secrets.token_urlsafe(50))

# Cookies ignore ports. Under a shared name, another site on this host would replace a guest's key.
SESSION_COOKIE_NAME = f"sessionid-{sha256(f'cookie {SECRET_KEY}'.encode()).hexdigest()[:8]}"

if CLUE_EMBEDDED:
    # A laptop changes networks, and goes by names that only the router knows. Mailed links never
    # repeat the Host header.
    ALLOWED_HOSTS = ["*"]
else:
    ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(CLUE_PUBLIC_URL).netloc)[0])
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
