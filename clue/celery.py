import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clue.settings")

app = Celery("clue")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Celery's "current app" is per thread; without this, request threads would get a blank one.
app.set_default()
