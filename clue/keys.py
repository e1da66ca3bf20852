"""Keys that are made once and kept in the data folder."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def private_file(path: Path, generate: Callable[[], str]) -> str:
    """The text in `path`, which is first generated, for its owner's eyes only, if it is missing."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(generate())
            draft.flush()
            os.fsync(draft.fileno())
            # A link appears whole and never replaces: of two racing processes, both read the first.
            with suppress(FileExistsError):
                path.hardlink_to(draft.name)
    return path.read_text().strip()
