from .environment import DEBUG, flag

_FORMATTER = (
    {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
    if DEBUG or flag("CLUE_LOG_DETAILS")
    else {"class": "clue.logs.DiscreetFormatter"}
)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"default": _FORMATTER},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "default"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # A refused request is the visitor's business, and an expired sweep nobody's.
        "django": {"handlers": [], "level": "ERROR"},
        "celery.worker.request": {"level": "ERROR"},
    },
}
