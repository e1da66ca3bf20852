"""What happens to someone's games when their account is merged, renamed, erased or downloaded."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games import absence, devices, lobby, notepad, play, votes
from games.engine.cards import NAMES
from games.engine.commands import Resign
from games.models import Game, Invitation, Latecomer, Notepad, Proposal, Seat, Transfer
from games.narration import narrate_log
from games.table import Table, changing, read_table

FORMER_PLAYER = "Former player"


def _game_ids(user: User) -> list[int]:
    return list(user.seats.order_by("game_id").values_list("game_id", flat=True))


def _change_each_seat(user: User, change: Callable[[Table, Seat], None]) -> None:
    for game_id in _game_ids(user):
        with changing(pk=game_id) as table:
            if seat := table.seat_of(user.pk):
                change(table, seat)


@receiver(signals.merging)
def move_seats(guest: User, member: User, **kwargs: Any) -> None:
    _change_each_seat(guest, partial(_move_seat, member))
    Seat.objects.filter(former_user=guest).update(former_user=member)
    Proposal.objects.filter(user=guest).update(user=member)
    queued = Latecomer.objects.filter(user=member).values("game")
    Latecomer.objects.filter(user=guest).exclude(game__in=queued).update(user=member)


def _move_seat(member: User, table: Table, seat: Seat) -> None:
    if table.game.host_id == seat.user_id:
        table.game.host_id = member.pk
    if own := table.seat_of(member.pk):
        _give_up_second_seat(table, seat, own)
    else:
        seat.user = member
        seat.save(update_fields=["user"])
        devices.drop_lapsed_claims(table)


def _give_up_second_seat(table: Table, seat: Seat, own: Seat) -> None:
    """One person has seen two hands: the member's seat is kept and a bot plays the other."""
    if table.game.status == Game.Status.LOBBY:
        lobby.remove(table, seat)
        return
    if text := notepad.notepad_of(seat).text:
        notepad.write_notes(own, f"{notepad.notepad_of(own).text}\n{text}".strip())
    # The seat will be nobody's, so deleting the account could not find what it left there.
    seat.messages.update(seat=own)
    seat.name = NAMES[seat.suspect]
    if table.game.status == Game.Status.PLAYING:
        absence.hand_to_bot(table, seat, unrates=True)
    _vacate(table, seat)


@receiver(signals.erasing)
def anonymise_seats(user: User, **kwargs: Any) -> None:
    _change_each_seat(user, _anonymise)


def _anonymise(table: Table, seat: Seat) -> None:
    if table.game.status == Game.Status.LOBBY:
        lobby.remove(table, seat)
        return
    if table.game.host_id == seat.user_id:
        lobby.pass_hosting(table)
    seat.messages.all().delete()
    seat.name = FORMER_PLAYER
    _vacate(table, seat)


def _vacate(table: Table, seat: Seat) -> None:
    seat.user, seat.former_user, seat.online = None, None, False
    seat.save()
    Notepad.objects.filter(seat=seat).delete()
    Transfer.objects.filter(seat=seat).delete()
    if table.game.status == Game.Status.PLAYING:
        if not seat.bot and seat.position not in table.state.ghosts:
            play.act(table, seat, Resign())
        play.answer_if_automatic(table)
        votes.settle(table)


@transaction.atomic
def rename_everywhere(user: User, name: str) -> None:
    """For moderators: a new name on the account and on each of its seats."""
    user.name = name
    user.save(update_fields=["name"])
    _change_each_seat(user, partial(_rename_seat, name))


def _rename_seat(name: str, table: Table, seat: Seat) -> None:
    seat.name = name
    seat.save(update_fields=["name"])


@receiver(signals.exporting)
def export_games(user: User, **kwargs: Any) -> dict[str, Any]:
    invitations = Invitation.objects.filter(user=user)
    return {
        "games": [_export(read_table(pk=game_id), user) for game_id in _game_ids(user)],
        "invitations": list(invitations.values("game__code", "declined", "created_at")),
    }


def _export(table: Table, user: User) -> dict[str, Any]:
    game, seat = table.game, table.seat_of(user.pk)
    record: dict[str, Any] = {
        "code": game.code,
        "status": game.status,
        "started": game.started_at,
        "ended": game.ended_at,
        "players": table.names,
    }
    if seat is None or game.status == Game.Status.LOBBY:
        return record
    pad = notepad.notepad_of(seat)
    record |= {
        "played_as": seat.name,
        "table_talk": list(seat.messages.order_by("pk").values("text", "created_at")),
    }
    # A download may be passed around, so of a running game it has only what spectators saw.
    witness = seat.position if game.is_over else None
    lines = narrate_log(game.read_log(), table.names, witness)
    record["log"] = [f"{line.text} {line.private}".strip() for line in lines]
    if game.is_over:
        view = table.view(seat)
        record |= {"hand": view.hand, "case_file": view.case_file}
        record |= {"marks": pad.marks, "notes": pad.text}
    return record
