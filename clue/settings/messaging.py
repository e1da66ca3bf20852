"""How processes and threads reach each other: the channel layer, the cache and Celery."""

from datetime import UTC, datetime
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from .environment import CLUE_EMBEDDED, REDIS_URL

CHANNEL_LAYERS: dict[str, Any]
CACHES: dict[str, Any]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]

if CLUE_EMBEDDED:
    CHANNEL_LAYERS = {"default": {"BACKEND": "clue.layers.LocalLayer"}}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        }
    }
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.02}
    CELERY_DB_REUSE_MAX = 10_000  # Celery would otherwise open SQLite anew for every task.
else:
    if not REDIS_URL.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must be like redis://host:6379/0.")
    # The layer limits a send by itself. A busy process must not take Redis for dead.
    _PATIENT = {"socket_connect_timeout": 2, "socket_timeout": 2}
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "clue.layers.RedisLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, "health_check_interval": 10, **_PATIENT}]},
        }
    }
    # Only allauth's rate limits use the cache, and signing in must work while Redis is down.
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.db.DatabaseCache",
            "LOCATION": "accounts_cacheentry",
            "KEY_FUNCTION": "accounts.limits.cache_key",
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    # A move waits for these after its commit, so they are short.
    _TIMEOUTS = {"socket_connect_timeout": 0.25, "socket_timeout": 0.4}
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "ack_emulation": False, **_TIMEOUTS}

CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_WORKER_CONSUMER = "clue.background:PromptConsumer"
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_WORKER_POOL = "clue.background:TwoLanePool"
CELERY_WORKER_CONCURRENCY = 2
# No limit: a worker whose slow threads are all busy must still fetch the bots' tasks.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_TIMER_PRECISION = 0.05
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

# A mail server that hangs must never hold up a bot.
CELERY_TASK_QUEUES = {name: {"exchange": name, "routing_key": name} for name in ("celery", "slow")}
CELERY_TASK_ROUTES = {
    f"{app}.tasks.*": {"queue": "slow"}
    for app in ("accounts", "games.notifications", "games.review", "games.stats")
}

# Beat keeps no file. Everything is due when it starts, as a laptop's server may not run an hour.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    task: {
        "task": task,
        "schedule": seconds,
        "options": {"expires": seconds},
        "last_run_at": datetime(2000, 1, 1, tzinfo=UTC),
    }
    for task, seconds in {
        "games.tasks.sweep": 5,
        "games.notifications.tasks.sweep": 15,
        "accounts.tasks.sweep": 15,
        "games.review.tasks.sweep": 60,
        "games.stats.tasks.sweep": 60,
        "games.tasks.housekeep": 3600,
        "accounts.tasks.housekeep": 3600,
    }.items()
}
