from pathlib import Path

from .environment import CLUE_DATA_DIR, DEBUG, number

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries these folders inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

ROOT_URLCONF = "clue.urls"
ASGI_APPLICATION = "clue.asgi.application"
CLUE_WEB_THREADS = int(number("CLUE_WEB_THREADS", 4, least=1, most=8))
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "clue.middleware.allow_own_sockets",
    "clue.middleware.follow_scheme",
    "clue.middleware.read_as_utf8",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.VisitorMiddleware",
    "accounts.limits.LimitMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context.site",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
STATIC_ROOT = CLUE_DATA_DIR / "static"
if not DEBUG:
    STORAGES = {"staticfiles": {"BACKEND": "clue.assets.VersionedStorage"}}
