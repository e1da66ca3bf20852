from importlib import import_module

from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "games.review"

    def ready(self) -> None:
        import_module("games.review.tasks")  # It listens for the end of a game.
