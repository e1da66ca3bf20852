"""The notepad's forms, and its explanations."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import notepad
from games.deduction.sheet import Level
from games.deduction.why import explain
from games.engine.commands import Refusal
from games.models import Game

from . import forms
from .access import find_table, in_seat, is_htmx, table_form
from .forms import valid


@table_form
def mark(request: HttpRequest, code: str) -> None:
    with in_seat(request, code) as (table, seat):
        table.private_to = seat.user_id
        notepad.mark(table, seat, **valid(forms.MarkForm, request))


@table_form
def undo(request: HttpRequest, code: str) -> None:
    with in_seat(request, code) as (table, seat):
        table.private_to = seat.user_id
        notepad.undo(seat)


@table_form
def write_notes(request: HttpRequest, code: str) -> None:
    with in_seat(request, code) as (table, seat):
        if table.game.status == Game.Status.LOBBY:
            raise Refusal("You get your notepad when the cards are dealt.")
        table.private_to = seat.user_id
        notepad.write_notes(seat, valid(forms.NotesForm, request)["text"])


@require_safe
@never_cache
def why(request: HttpRequest, code: str) -> HttpResponse:
    table = find_table(request, code)
    seat = table.seat_of(request.user.pk)
    if seat is None or table.game.notepad != Level.INSPECTOR:
        raise PermissionDenied("Only a player with the Inspector notepad can ask why.")
    try:
        card, column = notepad.read_cell(table, request.GET.get("cell", ""))
    except Refusal as refusal:
        raise Http404(str(refusal)) from None
    explanation = explain(table.view(seat), card, column, (*table.names, "the dummy"))
    context = {"code": code, "card": card, "explanation": explanation}
    return render(request, "games/why.html" + "#why" * is_htmx(request), context)
