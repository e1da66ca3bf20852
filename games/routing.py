from django.urls import path

from games import converters  # noqa: F401
from games.consumers import GameConsumer

websocket_urlpatterns = [path("g/<code:code>/socket/", GameConsumer.as_asgi())]  # type: ignore[arg-type]
