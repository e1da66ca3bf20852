"""How processes and threads reach each other: the channel layer, the cache and Celery."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured

from .environment import CLUE_EMBEDDED, REDIS_URL

CHANNEL_LAYERS: dict[str, Any]
CACHES: dict[str, Any]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]

if CLUE_EMBEDDED:
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        }
    }
    CELERY_BROKER_URL = "memory://"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.02}
else:
    if not REDIS_URL.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must be like redis://host:6379/0.")
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
    }
    CACHES = {
        "default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}
    }
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 0.25, "max_retries": 0}

CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

# A mail server that hangs must never hold up a bot.
CELERY_TASK_ROUTES = {
    f"{app}.tasks.*": {"queue": "slow"}
    for app in ("accounts", "games.notifications", "games.review", "games.stats")
}

CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in {
        "games.tasks.sweep": 5,
        "games.notifications.tasks.sweep": 15,
        "games.review.tasks.sweep": 60,
        "games.stats.tasks.sweep": 60,
        "games.tasks.housekeep": 3600,
        "accounts.tasks.housekeep": 3600,
    }.items()
}
