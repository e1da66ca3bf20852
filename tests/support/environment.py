"""Keeps a developer's own configuration, and above all their own games, out of the tests."""

import os

PRODUCT_VARIABLES = (
    "CLUE_BOT_PACE",
    "CLUE_DATA_DIR",
    "CLUE_DEBUG",
    "CLUE_LIMIT_FACTOR",
    "CLUE_LOG_DETAILS",
    "CLUE_PUBLIC_URL",
    "CLUE_PUSH_HOSTS",
    "CLUE_TRUSTED_PROXIES",
    "CLUE_WEB_THREADS",
    "DATABASE_URL",
    "DEFAULT_FROM_EMAIL",
    "EMAIL_URL",
    "HOST",
    "PORT",
    "REDIS_URL",
)


def clean_environment(**variables):
    """The environment for a subprocess: this one's, with only the given settings."""
    dropped = {*PRODUCT_VARIABLES, "DJANGO_SETTINGS_MODULE", "PYTHONDONTWRITEBYTECODE"}
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    return kept | {name: str(value) for name, value in variables.items()}
