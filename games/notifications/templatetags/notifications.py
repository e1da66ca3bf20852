from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def site_sends_mail() -> bool:
    """For fragments that are rendered without a request, and so without context processors."""
    return bool(settings.CLUE_MAIL_ENABLED)
