"""The lobby's forms, and the rematch."""

from django.http import HttpRequest
from django.urls import reverse

from accounts.guests import ensure_user
from accounts.limits import address
from accounts.models import User
from games import devices, limits, lobby, rematch
from games.engine.commands import Refusal

from . import forms
from .access import as_host, at_table, find_table, in_seat, table_form
from .forms import valid


def _remember_name(request: HttpRequest, name: str) -> None:
    """A guest's next table starts with the name that they last used."""
    User.objects.filter(pk=request.user.pk or 0, is_guest=True).update(name=name)


@table_form
def join(request: HttpRequest, code: str) -> None:
    if find_table(request, code).seat_of(request.user.pk):
        return
    name = valid(forms.NameForm, request)["name"]
    user = ensure_user(request)
    with at_table(request, code) as table:
        lobby.join(table, user, name)
    _remember_name(request, name)


@table_form
def rename(request: HttpRequest, code: str) -> None:
    with in_seat(request, code) as (table, seat):
        lobby.rename(table, seat, valid(forms.NameForm, request)["name"])
    _remember_name(request, seat.name)


@table_form
def choose_suspect(request: HttpRequest, code: str) -> None:
    with in_seat(request, code) as (table, seat):
        lobby.choose_suspect(table, seat, valid(forms.SuspectForm, request)["suspect"])


@table_form
def leave(request: HttpRequest, code: str) -> str:
    with in_seat(request, code) as (table, seat):
        lobby.remove(table, seat)
    return reverse("home")


@table_form
def invite(request: HttpRequest, code: str) -> None:
    if request.user.is_authenticated:  # Before the lock, so that wrong names count too.
        limits.INVITATIONS.spend(request.user.pk)
    with in_seat(request, code) as (table, seat):
        username = valid(forms.InvitationForm, request)["username"]
        if not (user := User.objects.find_member(username)):
            raise Refusal(f"Nobody has the username {username}. You can send them the link.")
        lobby.invite(table, seat, user)


@table_form
def add_bot(request: HttpRequest, code: str) -> None:
    with as_host(request, code) as table:
        lobby.add_bot(table, valid(forms.BotForm, request)["level"])


@table_form
def move_up(request: HttpRequest, code: str) -> None:
    with as_host(request, code) as table:
        lobby.move_up(table, table.seat_by_id(valid(forms.SeatForm, request)["seat"]))


@table_form
def remove(request: HttpRequest, code: str) -> None:
    with as_host(request, code) as table:
        lobby.remove(table, table.seat_by_id(valid(forms.SeatForm, request)["seat"]))


@table_form
def set_options(request: HttpRequest, code: str) -> None:
    with as_host(request, code) as table:
        lobby.set_options(table, valid(forms.OptionsForm, request))


@table_form
def start(request: HttpRequest, code: str) -> None:
    with as_host(request, code) as table:
        lobby.start(table)
        devices.drop_lapsed_claims(table)  # The lobby may have changed its pace.


@table_form
def queue_up(request: HttpRequest, code: str) -> None:
    find_table(request, code)
    name = valid(forms.NameForm, request)["name"]
    user = ensure_user(request)
    with at_table(request, code) as table:
        rematch.queue_up(table, user, name)
    _remember_name(request, name)


@table_form
def play_again(request: HttpRequest, code: str) -> str:
    with in_seat(request, code) as (table, seat):
        if not table.game.rematch_id:
            limits.NEW_GAMES.spend(address(request))
        return rematch.rematch(table, seat).get_absolute_url()
