"""Which of the two ways to run this is, where its data lives and what its address is."""

import os
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def text(name: str, default: str = "") -> str:
    """A variable's value. An empty one counts as unset, as Compose passes those on."""
    return os.environ.get(name, "").strip() or default


def flag(name: str) -> bool:
    return text(name).lower() in environ.Env.BOOLEAN_TRUE_STRINGS


def words(name: str, default: str = "") -> list[str]:
    return text(name, default).lower().replace(",", " ").split()


def number(name: str, default: float, *, most: float, least: float = 0) -> float:
    try:
        value = float(text(name, str(default)))
    except ValueError:
        value = float("nan")
    if not least <= value <= most:
        raise ImproperlyConfigured(
            f"{name} must be a number from {least} to {most}, not {text(name)!r}."
        )
    return value


def _data_folder() -> Path:
    folder = Path(text("CLUE_DATA_DIR") or user_data_path("clue")).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder} ({error.strerror}): "
            "set CLUE_DATA_DIR to another."
        ) from None
    return folder


def _public_url() -> str:
    """The site's origin, spelled as a browser spells it in an Origin header."""
    given = text("CLUE_PUBLIC_URL")
    if not given:
        return ""
    try:
        url = urlsplit(given.lower().rstrip("/"))
        usual_port = {"http": 80, "https": 443}[url.scheme]
        origin = f"{url.scheme}://{url.netloc.encode('idna').decode()}"
        if url.hostname and url.port != 0 and not (url.path or url.query or url.username):
            return origin.removesuffix(f":{usual_port}")
    except (KeyError, ValueError):
        pass
    raise ImproperlyConfigured(
        f"CLUE_PUBLIC_URL must be like https://clue.example.com, with no path, not {given!r}."
    )


DATABASE_URL = text("DATABASE_URL")
REDIS_URL = text("REDIS_URL")
if bool(DATABASE_URL) != bool(REDIS_URL):
    raise ImproperlyConfigured(
        f"{'REDIS_URL' if DATABASE_URL else 'DATABASE_URL'} is missing: production needs both "
        "DATABASE_URL and REDIS_URL, and embedded mode neither."
    )

CLUE_EMBEDDED = not DATABASE_URL
CLUE_PUBLIC_URL = _public_url()
if not (CLUE_EMBEDDED or CLUE_PUBLIC_URL):
    raise ImproperlyConfigured(
        "Production needs CLUE_PUBLIC_URL: the address that players open, "
        "like https://clue.example.com."
    )

CLUE_DATA_DIR = _data_folder()
# `serve` fills these in, once it knows where it listens.
CLUE_LAN_URL = ""
CLUE_LOCAL_URL = "http://localhost:8000"

DEBUG = flag("CLUE_DEBUG")
if DEBUG and not CLUE_EMBEDDED:
    raise ImproperlyConfigured("CLUE_DEBUG shows everybody's cards: production refuses it.")
