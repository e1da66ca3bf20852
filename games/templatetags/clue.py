from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.engine import cards
from games.live.regions import CSRF_SLOT

register = template.Library()


@register.simple_tag
def icon(name: str) -> SafeString:
    symbol = name if name.startswith("die-") else f"i-{name}"
    return format_html('<svg class="icon" aria-hidden="true"><use href="#{}"/></svg>', symbol)


@register.simple_block_tag(takes_context=True)
def form(context: Context, content: str, name: str, css: str = "") -> SafeString:
    """A POST form for the URL called `name`, in the game whose `code` is in the context."""
    return format_html(
        '<form name="{}" method="post" action="{}" novalidate{}>{}{}</form>',
        name,
        reverse(name, args=[context["code"]]),
        format_html(' class="{}"', css) if css else "",
        CSRF_SLOT,
        content,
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
