"""Guests, members and django-allauth."""

import environ

# Multiplies the count of every limit, for big sites and load tests.
CLUE_LIMIT_FACTOR = environ.Env().float("CLUE_LIMIT_FACTOR", default=1)

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"

# A guest's cookie is their only key, and a move must commit while Redis is down.
SESSION_ENGINE = "django.contrib.sessions.backends.db"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
