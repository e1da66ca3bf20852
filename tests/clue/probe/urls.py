from asgiref.sync import async_to_sync
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.http import HttpResponse, JsonResponse, StreamingHttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from clue import urls
from games.routing import websocket_urlpatterns
from tests.clue.probe import tasks


@csrf_exempt
def echo(request):
    client, size = request.META["REMOTE_ADDR"], len(request.body)
    response = JsonResponse({"client": client, "secure": request.is_secure(), "size": size})
    response.set_cookie("probe", "1")
    return response


def stream(request):
    return StreamingHttpResponse(f"{number}\n" for number in range(3))


def fail(request, secret):
    tasks.fail.delay(secret)
    raise KeyError(secret)


def hang(request, seconds):
    for _ in range(20):
        tasks.hang.delay(seconds)
    return HttpResponse()


def touch(request, name):
    tasks.touch.apply_async([name], countdown=0.05)
    return HttpResponse()


def say(request, text):
    async_to_sync(get_channel_layer().group_send)("probe", {"type": "say", "text": text})
    return HttpResponse()


class Listener(AsyncWebsocketConsumer):
    groups = ["probe"]

    async def receive(self, text_data):
        await self.send(text_data)

    async def say(self, message):
        await self.send(message["text"])


# The system checks import this module before the ASGI application reads the list.
websocket_urlpatterns.insert(0, path("probe/socket", Listener.as_asgi()))

urlpatterns = [
    path("probe/echo", echo),
    path("probe/stream", stream),
    path("probe/fail/<secret>", fail),
    path("probe/hang/<int:seconds>", hang),
    path("probe/touch/<name>", touch),
    path("probe/say/<text>", say),
    *urls.urlpatterns,
]
