"""The product's settings, for tests that run in pytest's own process.

The database is SQLite, or PostgreSQL under `pytest --postgres`.
"""

import atexit
import os
import shutil
import tempfile

from tests.support.environment import PRODUCT_VARIABLES

for _name in PRODUCT_VARIABLES:
    os.environ.pop(_name, None)
os.environ["CLUE_DATA_DIR"] = tempfile.mkdtemp(prefix="clue-test-")
atexit.register(shutil.rmtree, os.environ["CLUE_DATA_DIR"], ignore_errors=True)

from clue.settings import *

DATABASES["default"]["TEST"] = {"NAME": str(CLUE_DATA_DIR / "test.sqlite3")}
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
