"""Moving a guest's seat to another device. A member just signs in there."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.utils import timezone

from games import play
from games.engine.commands import Refusal, ReissueSeat
from games.engine.events import SeatReissued
from games.models import Game, Seat, Transfer
from games.table import Table

TRANSFER_LASTS = timedelta(minutes=5)


def is_guests(seat: Seat) -> bool:
    return seat.user is not None and seat.user.is_guest


def offer_transfer(seat: Seat) -> str:
    """A new token for `seat`, which replaces any earlier one."""
    if not is_guests(seat):
        raise Refusal("Sign in on the other device, and your seat is there.")
    token = secrets.token_urlsafe(16)
    Transfer.objects.update_or_create(
        seat=seat,
        defaults={"digest": _digest(token), "expires_at": timezone.now() + TRANSFER_LASTS},
    )
    return token


def seat_on_offer(table: Table, token: str) -> Seat:
    offers = Transfer.objects.filter(seat__game=table.game, expires_at__gt=timezone.now())
    offer = offers.filter(digest=_digest(token)).first()
    if offer is None or not is_guests(seat := table.seat_by_id(offer.seat_id)):
        raise Refusal(
            "That link has been used, or has expired. Make a new one on the first device."
        )
    return seat


def accept_transfer(table: Table, token: str, user_id: int) -> None:
    seat = seat_on_offer(table, token)
    if table.seat_of(user_id):
        raise Refusal(
            "This device already has a seat at the table. Open the link on the other one."
        )
    _hand_over(table, seat, user_id)
    drop_lapsed_claims(table)


def drop_lapsed_claims(table: Table) -> None:
    """Taking a seat back undoes a link that was snatched at the table: so only in a live game,
    and only from a guest. A seat that was reissued without its owner can always be taken back.
    """
    for seat in table.seats:
        lapsed = seat.former_user_id and not (table.game.is_live and is_guests(seat))
        if lapsed and not _is_reissued(table, seat):
            seat.former_user = None
            seat.save(update_fields=["former_user"])


def _is_reissued(table: Table, seat: Seat) -> bool:
    handovers = table.game.events.filter(kind=SeatReissued.__name__, data__seat=seat.position)
    latest = handovers.last()
    return latest is not None and not latest.data["taken_back"]


def why_not_reissued(table: Table, seat: Seat) -> str | None:
    if not table.game.is_live or table.game.is_over:
        return "A seat can be asked for only during a live game."
    if not is_guests(seat):
        return f"{seat.name} is not a guest's seat. If it is yours, sign in."
    # Else staff could force a rival offline, and then approve their own request for the hand.
    if seat.user and seat.user.sign_in_generation:
        return f"The seat of {seat.name} cannot be given to another device."
    return f"{seat.name} is online on another device." if seat.online else None


def reissue(table: Table, seat: Seat, user_id: int) -> None:
    """With the table's approval: see `votes.ask_for_seat`."""
    if not _is_reissued(table, seat):  # Its holder came by a link, so is its owner.
        seat.former_user_id = None
    _hand_over(table, seat, user_id)
    _announce(table, seat, taken_back=False)


def take_back(table: Table, user_id: int | None) -> None:
    seat = next((s for s in table.seats if user_id and s.former_user_id == user_id), None)
    if seat is None or user_id is None or table.seat_of(user_id) or table.game.is_over:
        raise Refusal("There is no seat here for you to take back.")
    _hand_over(table, seat, user_id)
    _announce(table, seat, taken_back=True)


def _hand_over(table: Table, seat: Seat, user_id: int) -> None:
    if table.game.host_id == seat.user_id:
        table.game.host_id = user_id
    first = seat.former_user_id or seat.user_id
    seat.user_id, seat.former_user_id = user_id, None if first == user_id else first
    seat.save(update_fields=["user", "former_user"])
    Transfer.objects.filter(seat=seat).delete()
    table.game.latecomers.filter(user_id=user_id).delete()


def _announce(table: Table, seat: Seat, *, taken_back: bool) -> None:
    if table.game.status == Game.Status.PLAYING:
        play.act(table, seat, ReissueSeat(taken_back))


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
