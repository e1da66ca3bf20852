from django.contrib.admin.models import LogEntry

from accounts.models import User
from games.models import Game

from .audit import AuditAdmin
from .players import PlayerAdmin
from .site import site
from .tables import GameAdmin

__all__ = ["site"]

site.register(User, PlayerAdmin)
site.register(Game, GameAdmin)
site.register(LogEntry, AuditAdmin)
