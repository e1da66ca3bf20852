from django.apps import AppConfig


class ClueConfig(AppConfig):
    name = "clue"

    def ready(self) -> None:
        # Makes it the app that every `@shared_task` is sent through.
        import clue.celery  # noqa: F401
