"""Who is looking at a game, and from where."""

from typing import NamedTuple, Self
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games import lobby
from games.models import Game

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


class Viewer(NamedTuple):
    user_id: int | None
    name: str
    is_guest: bool
    origin: str  # Of the page: "http://host:port".
    table_screen: bool

    @classmethod
    def of(cls, user: User | AnonymousUser, origin: str, *, table_screen: bool = False) -> Self:
        # A table screen is nobody, whoever is signed in on it.
        if table_screen or not user.is_authenticated:
            return cls(None, "", True, origin, table_screen)
        return cls(user.pk, lobby.default_name(user), user.is_guest, origin, table_screen)

    def is_user(self, user_id: int | None) -> bool:
        return user_id is not None and user_id == self.user_id

    def reachable(self, path: str) -> str:
        """A link that other phones can open, even when this page came from localhost."""
        local = urlsplit(self.origin).hostname in _THIS_MACHINE
        return (
            f"{settings.CLUE_PUBLIC_URL or (local and settings.CLUE_LAN_URL) or self.origin}{path}"
        )

    def link_to(self, game: Game) -> str:
        return self.reachable(game.get_absolute_url())
