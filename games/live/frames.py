"""What a page is sent, by socket or by polling. static/js/game/frames.js is the other end."""

import re
import time
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

_PICKS = re.compile(r'<div class="picks">.*?</div>')


class Position(NamedTuple):
    revision: int
    length: int  # Of the log.
    user_id: int | None


def marker(position: Position, digests: Iterable[str] = ()) -> SafeString:
    """Heads each frame. With `digests`, the page can check that it has ended up right."""
    revision, length, user_id = position
    listed = ".".join(digests)
    return mark_safe(
        f'<i id="position" hx-swap-oob="true" hidden data-revision="{revision}" '
        f'data-length="{length}" data-viewer="{user_id or ""}" data-now="{time.time():.1f}"'
        + (f' data-digests="{listed}"></i>' if listed else "></i>")
    )


def frame(position: Position, parts: Iterable[str], log: str, digests: Iterable[str] = ()) -> str:
    # A table row survives HTML parsing outside its table only in a template element.
    wrapped = (f"<template>{part}</template>" if part.startswith("<tr") else part for part in parts)
    lines = f'<ol id="log" hx-swap-oob="beforeend">{log}</ol>' if log else ""
    return f"{marker(position, digests)}{''.join(wrapped)}{lines}"


class Repeats:
    """The accusation's tiles are most of a prompt and seldom change: a socket sends them once."""

    def __init__(self) -> None:
        self.last = 0

    def leave_out(self, html: str) -> str:
        return _PICKS.sub(self._unless_sent, html)

    def _unless_sent(self, picks: re.Match[str]) -> str:
        before, self.last = self.last, hash(picks[0])
        return "<!--picks-->" if before == self.last else picks[0]
