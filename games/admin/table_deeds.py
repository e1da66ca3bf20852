"""What staff can do to a game. Each goes through the same doors as a player's move."""

from django.http import HttpRequest

from games import play, talk, votes
from games.admin.base import Deed
from games.engine.commands import Refusal, Skip
from games.models import Game
from games.notifications import outbox
from games.table import changing


def nudge(request: HttpRequest, game: Game) -> str:
    with changing(pk=game.pk) as table:
        outbox.nudge(table)
    return "Nudged the awaited player."


def skip(request: HttpRequest, game: Game) -> str:
    with changing(pk=game.pk) as table:
        if request.POST.get("version") != str(table.state.version):
            raise Refusal("The game has moved on since then, so nobody was skipped.")
        seat = table.awaited
        play.move_on(table, Skip(None))
        votes.settle(table)
    assert seat
    return f"Skipped {seat.get_suspect_display()}."


def abandon(request: HttpRequest, game: Game) -> str:
    with changing(pk=game.pk) as table:
        play.abandon(table)
    return "Ended as abandoned."


def remove_message(request: HttpRequest, game: Game) -> str:
    typed = request.POST.get("message", "")
    with changing(pk=game.pk) as table:
        is_number = typed.isdecimal() and len(typed) < 20
        message = is_number and table.game.messages.filter(pk=int(typed)).first()
        if not message:
            raise Refusal("That message is no longer there.")
        talk.remove_message(table, message.pk)
    return f"Removed a message from {table.seat_by_id(message.seat_id).get_suspect_display()}."


DEEDS: dict[str, Deed] = {
    "nudge": nudge,
    "skip": skip,
    "abandon": abandon,
    "remove-message": remove_message,
}
