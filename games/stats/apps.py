from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class StatsConfig(AppConfig):
    name = "games.stats"

    def ready(self) -> None:
        import_module("games.stats.receivers")
        # Not a migration: permissions come into being only after the last one has run.
        post_migrate.connect(import_module("games.stats.moderators").create_group, sender=self)
