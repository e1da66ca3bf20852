"""Keys that are made once and kept in the data folder."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from django.conf import settings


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


def push_key() -> str:
    """The server's VAPID private key, as PEM."""
    return private_file(settings.CLUE_DATA_DIR / "push.key", _new_push_key)


def _new_push_key() -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()
