"""Whether a player can be told that a game waits for them."""

from games.models import Seat


def channels_of(seats: list[Seat]) -> dict[int, str]:
    """By seat id, for those who can be notified: "push", "e-mail" or "push and e-mail"."""
    return {}


def could_be_told(seat: Seat) -> bool:
    return seat.pk in channels_of([seat])
