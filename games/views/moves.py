"""The moves of a turn."""

from dataclasses import fields

from django.contrib import messages
from django.http import HttpRequest

from games import clock, play, votes
from games.engine.commands import CHOICES, Accuse, EndTurn, Refusal, Roll, Stay, TakePassage
from games.listing import waiting_seats
from games.models import Game

from .access import in_seat, table_form


@table_form
def make_move(request: HttpRequest, code: str, action: str) -> str | None:
    """Each of a choice's fields comes from the form field of the same name."""
    kind = CHOICES[action]
    choice = kind(*(request.POST.get(field.name, "").strip().lower() for field in fields(kind)))
    with in_seat(request, code) as (table, seat):
        if seat.bot:
            raise Refusal("A bot is playing your seat.")
        table.routine = True
        play.act(table, seat, choice, _version(request))
        if seat is table.awaited:
            clock.note_answer_seen(table)
        if isinstance(choice, Roll | TakePassage | Stay):
            votes.withdraw_by_playing_on(table, seat)
        elif isinstance(choice, Accuse):  # A vote no longer waits for a new ghost.
            votes.settle(table)
    if isinstance(choice, EndTurn) and not table.game.is_live:
        waiting = (
            waiting_seats(seat.user_id)
            .exclude(game=table.game)
            .exclude(game__pace=Game.Pace.LIVE)
            .first()
        )
        if waiting:
            messages.info(request, "Turn over. This game is waiting for you too.")
            return waiting.game.get_absolute_url()
    return None


def _version(request: HttpRequest) -> int:
    try:
        return int(request.POST["version"])
    except (KeyError, ValueError):
        raise Refusal("That form was incomplete, so nothing changed. This is the latest.") from None
