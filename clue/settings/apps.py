INSTALLED_APPS = [
    "clue",
    "accounts",
    "games",
    "games.notifications",
    "games.review",
    "games.stats",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "channels",
    "csp",
    "django_htmx",
    "template_partials",
]

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"
USE_I18N = False
