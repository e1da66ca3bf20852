from functools import cache, lru_cache

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.engine import cards
from games.engine.commands import CHOICES
from games.live.regions import CSRF_SLOT

register = template.Library()

_VERSION_FIELD = '<input type="hidden" name="version" value="{}">'


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    symbol = name if name.startswith("die-") else f"i-{name}"
    return format_html('<svg class="icon" aria-hidden="true"><use href="#{}"/></svg>', symbol)


@register.simple_block_tag(takes_context=True)
def form(context: Context, content: str, name: str, css: str = "") -> SafeString:
    """A POST form for the URL called `name`, in the game whose `code` is in the context.

    A move's form quotes the `version` in the context, so that a stale one is refused.
    """
    quote = format_html(_VERSION_FIELD, context["version"]) if name in CHOICES else ""
    return mark_safe(f"{_opening(name, context['code'], css)}{CSRF_SLOT}{quote}{content}</form>")


@lru_cache(maxsize=4096)
def _opening(name: str, code: str, css: str) -> SafeString:
    return format_html(
        '<form name="{}" method="post" action="{}" novalidate{}>',
        name,
        reverse(name, args=[code]),
        format_html(' class="{}"', css) if css else "",
    )


@register.filter
def card_name(card: str) -> str:
    return cards.NAMES[card]


@register.filter
def short_name(card: str) -> str:
    return cards.SHORT_NAMES[card]


@register.filter
def theory(triple: cards.Triple) -> str:
    return cards.theory(triple)
