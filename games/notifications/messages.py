"""What a notice says. It is worded from public columns alone, so it cannot name a card."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.text import get_text_list

from accounts.models import User
from games.engine.state import Phase
from games.listing import waiting_seats
from games.models import Game
from games.notifications.models import Notification
from games.table import Table

Kind = Notification.Kind


@dataclass(frozen=True)
class Message:
    title: str  # Never holds a user's text, so it is safe in a mail header.
    body: str
    path: str
    waiting: int  # For the app's badge.


def compose(notice: Notification, table: Table, user: User) -> Message:
    game = table.game
    others = [seat.name for seat in table.seats if seat.user_id != user.pk]
    sentences = [
        _news(notice, table, user),
        _time_left(game.deadline, user) if notice.kind in Notification.SUMMONSES else "",
        f"At the table: {get_text_list(list(others), 'and')}." if others else "",
    ]
    return Message(
        title=Kind(notice.kind).label,
        body=" ".join(filter(None, sentences)),
        path=game.get_absolute_url(),
        waiting=waiting_seats(user.pk).count(),
    )


def _news(notice: Notification, table: Table, user: User) -> str:
    game = table.game
    match notice.kind:
        case Kind.INVITED:
            senders = game.invitations.filter(user=user).values_list("sender__name", flat=True)
            pace = game.get_pace_display().lower()
            return f"{senders.first() or 'A friend'} invites you to a game of Clue ({pace})."
        case Kind.STARTED:
            return "The cards are dealt. You will be told when it is your turn."
        case Kind.ENDED:
            return _result(table)
    if game.phase == Phase.DISPROVE:
        return "A suggestion is waiting for your answer."
    if game.phase == Phase.END:
        return "See where things stand, then accuse or end your turn."
    return "The cards are dealt, and you go first." if game.turn == 1 else "It is your move."


def _result(table: Table) -> str:
    if table.game.winner is not None:
        return f"{table.seats[table.game.winner].name} solved the case."
    if table.game.status == Game.Status.FINISHED:
        return "Nobody solved the case."
    return "It was ended before the case was solved."


def _time_left(deadline: datetime | None, user: User) -> str:
    if deadline is None:
        return ""
    # A time of day stays true however long the notice lies unread.
    local = deadline.astimezone(user.zone)
    return f"You have until {local:%a} {local.day} {local:%b, %H:%M %Z}."
