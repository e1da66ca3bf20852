from clue.settings import *  # noqa: F403
from clue.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.benchmarks.floor"]
ROOT_URLCONF = "tests.benchmarks.floor.urls"
