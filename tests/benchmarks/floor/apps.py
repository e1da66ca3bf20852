from django.apps import AppConfig
from django.urls import path


class FloorConfig(AppConfig):
    name = "tests.benchmarks.floor"

    def ready(self):
        from games.routing import websocket_urlpatterns

        from .views import BareConsumer

        websocket_urlpatterns.append(path("floor/<int:board>/socket/", BareConsumer.as_asgi()))
