import os

from celery import Celery
from celery.signals import setup_logging

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clue.settings")

app = Celery("clue", task_cls="clue.background:PerishableTask")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Celery's "current app" is per thread; without this, request threads would get a blank one.
app.set_default()


@setup_logging.connect
def keep_djangos_logging(**kwargs: object) -> None:
    """With a receiver here, Celery installs no log handlers of its own."""
