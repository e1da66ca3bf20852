import time

from celery import shared_task
from django.conf import settings


@shared_task(name="games.notifications.tasks.hang")
def hang(seconds):
    time.sleep(seconds)


@shared_task
def touch(name):
    (settings.CLUE_DATA_DIR / name).touch()


@shared_task
def fail(secret):
    raise KeyError(secret)
