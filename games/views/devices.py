"""Getting a seat onto another device."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import ensure_user
from accounts.limits import address
from games import devices, limits, votes
from games.engine.commands import Refusal
from games.live.gathering import qr_code

from . import forms
from .access import at_table, find_table, in_seat, table_form, viewer_of
from .forms import valid


@require_POST
@never_cache
def offer_transfer(request: HttpRequest, code: str) -> HttpResponse:
    find_table(request, code)
    try:
        with in_seat(request, code) as (table, seat):
            table.private_to = seat.user_id
            token = devices.offer_transfer(seat)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("game", code)
    link = viewer_of(request).reachable(reverse("transfer", args=[code, token]))
    return render(request, "games/transfer.html", {"code": code, "link": link, "qr": qr_code(link)})


@require_http_methods(["GET", "POST"])
@never_cache
def transfer(request: HttpRequest, code: str, token: str) -> HttpResponse:
    """Only a POST uses the link up, so that a scanner's preview does not."""
    try:
        seat = devices.seat_on_offer(find_table(request, code), token)
        if request.method == "GET":
            return render(request, "games/transfer.html", {"code": code, "seat": seat})
        user = ensure_user(request)
        with at_table(request, code) as table:
            devices.accept_transfer(table, token, user.pk)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("game", code)


@table_form
def ask_for_seat(request: HttpRequest, code: str) -> None:
    find_table(request, code)
    seat_id = valid(forms.SeatForm, request)["seat"]
    limits.REQUESTS.spend(address(request))
    user = ensure_user(request)
    with at_table(request, code) as table:
        votes.ask_for_seat(table, user.pk, table.seat_by_id(seat_id))


@table_form
def take_back(request: HttpRequest, code: str) -> None:
    with at_table(request, code) as table:
        devices.take_back(table, request.user.pk)
