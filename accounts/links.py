from django.conf import settings


def absolute_url(path: str) -> str:
    """A link for use outside the site. Never built from a Host header, which anyone can forge."""
    origin: str = settings.CLUE_PUBLIC_URL or settings.CLUE_LAN_URL or settings.CLUE_LOCAL_URL
    return origin.rstrip("/") + path
