from clue.settings import *  # noqa: F403

ROOT_URLCONF = "tests.clue.probe.urls"
CELERY_IMPORTS = ["tests.clue.probe.tasks"]
