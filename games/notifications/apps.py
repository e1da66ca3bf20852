from importlib import import_module

from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "games.notifications"

    def ready(self) -> None:
        for receivers in ("outbox", "lobbies"):
            import_module(f"{self.name}.{receivers}")
