"""Table talk. Everything here runs inside `table.changing`."""

from games.engine.commands import Refusal
from games.models import Game, Message, Seat
from games.table import Table


def why_silenced(table: Table, seat: Seat) -> str | None:
    """Rule 11: whoever has seen the Case File keeps quiet until the end."""
    if table.game.status == Game.Status.PLAYING and seat.position in table.state.saw_case_file:
        return "You have seen the Case File, so you cannot talk until the game ends."
    return None


def say(table: Table, seat: Seat, text: str) -> None:
    if why := why_silenced(table, seat):
        raise Refusal(why)
    Message.objects.create(game=table.game, seat=seat, text=text)


def remove_message(table: Table, message_id: int) -> None:
    table.game.messages.filter(pk=message_id).delete()
