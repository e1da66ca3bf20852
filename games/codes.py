"""The short code by which people find a game."""

import re
import secrets
import unicodedata

ALPHABET = "BCDFGHJKLMNPQRSTVWXZ"  # No vowels, so no words; no digits, so one phone keyboard.
LENGTH = 6

_IN_LINK = re.compile(rf"/g/([a-z]{{{LENGTH}}})(?![a-z])", re.IGNORECASE | re.ASCII)
_IN_TRANSFER_LINK = re.compile(r"/transfer/([\w-]+)", re.ASCII)


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str:
    """The code in what someone typed or pasted. Raises ValueError with a sentence for them."""
    text = unicodedata.normalize("NFKC", typed)
    if link := _IN_LINK.search(text):
        return link[1].upper()
    if "/" in text:
        raise ValueError("That link does not lead to a game.")
    code = "".join(filter(str.isalnum, text)).upper()
    if stray := next((mark for mark in code if mark not in ALPHABET), None):
        raise ValueError(f"A code has only consonants from B to Z, and “{stray}” is not in any.")
    if len(code) != LENGTH:
        raise ValueError(f"A code has {LENGTH} letters, and this one has {len(code)}.")
    return code


def read_transfer_token(typed: str) -> str | None:
    """The token, if what was pasted is a link that moves a seat."""
    link = _IN_TRANSFER_LINK.search(typed)
    return link[1] if link else None
