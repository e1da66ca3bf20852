from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # In this order: the table sees a move before the next bot is woken.
        for receivers in ("games.live.publish", "games.tasks", "games.people"):
            import_module(receivers)
