"""A region is one element of a screen, rendered from plain values and known by its digest."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from django.template.loader import render_to_string
from django.utils.html import format_html, strip_spaces_between_tags
from django.utils.safestring import SafeString, mark_safe

# Regions are shared between viewers, so each one's token goes in last. Escaping keeps a
# player's text from ever spelling this.
CSRF_SLOT = mark_safe("<!--csrf-->")


class Region(NamedTuple):
    id: str
    digest: str
    html: SafeString


@lru_cache(maxsize=2048)
def fragment(template: str, **context: Hashable) -> SafeString:
    """Most of a screen is the same for the whole table, and from move to move: render it once."""
    return squeeze(render_to_string(f"games/{template}.html", context))


@lru_cache(maxsize=4096)
def region(element_id: str, template: str, **context: Hashable) -> Region:
    """The template's one outer element must have `element_id` as its id."""
    html = squeeze(render_to_string(f"games/{template}.html", context))
    return stamped(element_id, digest_of(html), html)


def stamped(element_id: str, digest: str, html: str) -> Region:
    stamp = f' hx-swap-oob="true" data-digest="{digest}" '
    return Region(element_id, digest, mark_safe(html.replace(" ", stamp, 1)))


def digest_of(text: str) -> str:
    return f"{crc32(text.encode()):x}"


def squeeze(html: str) -> SafeString:
    return mark_safe(strip_spaces_between_tags(html.strip()))


def with_csrf(html: str, token: str) -> SafeString:
    if CSRF_SLOT in html:
        field = format_html('<input type="hidden" name="csrfmiddlewaretoken" value="{}">', token)
        html = html.replace(CSRF_SLOT, field)
    return mark_safe(html)
