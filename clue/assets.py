"""Static files, served from /static/<hash of them all>/ and cached for ever.

With the hash in the folder's name, relative imports in modules and stylesheets need no rewriting.
"""

import hashlib
import shutil
import tempfile
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from clue.protocol import Application

VERSIONS_KEPT = 3  # A page that was open during an upgrade still asks for its own files.


@cache
def _sources() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*"]):
            found.setdefault(name, Path(storage.path(name)))
    return found


@cache
def version() -> str:
    digest = hashlib.sha256()
    for name, path in sorted(_sources().items()):
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{version()}/{name}")


def _collect(target: Path) -> None:
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    draft = Path(tempfile.mkdtemp(dir=settings.CLUE_DATA_DIR, prefix="static-draft-"))
    for name, source in _sources().items():
        copy = draft / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
        if compressor.should_compress(name):
            compressor.compress(str(copy))
    try:
        draft.rename(target)
    except OSError:
        shutil.rmtree(draft)
        if not target.is_dir():  # Otherwise another process got there first.
            raise


def with_static_files(inner: Application) -> Application:
    """Collects and compresses the files if they have changed, and serves them."""
    root = Path(settings.STATIC_ROOT)
    current = root / version()
    if not current.is_dir():
        root.mkdir(exist_ok=True)
        _collect(current)
    current.touch()
    for old in sorted(root.iterdir(), key=lambda path: -path.stat().st_mtime)[VERSIONS_KEPT:]:
        shutil.rmtree(old, ignore_errors=True)

    application: Application = ServeStaticASGI(
        inner, root, settings.STATIC_URL, immutable_file_test=".", allow_all_origins=False
    )
    return application
