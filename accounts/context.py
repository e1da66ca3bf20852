from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, bool]:
    return {"mail_enabled": settings.CLUE_MAIL_ENABLED}
