from asgiref.sync import async_to_sync
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.db import transaction
from django.http import HttpResponse

from .models import Board, Entry

FRAME_BYTES = 3072


def frame(board, revision):
    """Shaped like a game's frame, so that a phone has as much to do with it."""
    regions = "".join(f'<p data-digest="0123abcd" id="region-{n}"></p>' for n in range(4))
    return (
        f'<i data-revision="{revision}" data-length="0"></i>{regions}'
        '<div data-digest="0123abcd" id="actions" data-scope="1">'
        f'<form name="roll" method="post" action="/floor/{board}/roll/">'
        '<input type="hidden" name="version" value="1"></form></div>'
    ).ljust(FRAME_BYTES, ".")


def move(request, board):
    with transaction.atomic():
        entry = Entry.objects.create(board=Board.objects.select_for_update().get(pk=board))
    revision = entry.pk + 1
    message = {"type": "pass.on", "text": frame(board, revision)}
    async_to_sync(get_channel_layer().group_send)(f"floor.{board}", message)
    return HttpResponse(status=204, headers={"Clue-Revision": revision})


class BareConsumer(AsyncWebsocketConsumer):
    async def dispatch(self, message):
        """Like the game's consumer, it spares itself Channels' hop to a thread."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self):
        board = self.scope["url_route"]["kwargs"]["board"]
        await Board.objects.aget_or_create(pk=board)
        self.groups = [f"floor.{board}"]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()
        await self.send(frame(board, 1))

    async def receive(self, text_data=None, bytes_data=None):
        await self.send("pong")

    async def pass_on(self, message):
        await self.send(message["text"])
