"""Finding the table that a request is about, and answering a form that tried to change it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.limits import LimitReached, address
from games import limits
from games.engine.commands import Refusal
from games.live.regions import with_csrf
from games.live.screen import Screen
from games.live.viewer import Viewer
from games.models import Game, Seat
from games.table import Table, changing, read_table

from .forms import SyncForm

View = Callable[..., HttpResponse]

TABS = ("board", "notepad", "log", "talk")


class NotYours(Refusal):
    """A refusal for want of a seat, or of the host's."""


def is_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def viewer_of(request: HttpRequest, *, table_screen: bool = False) -> Viewer:
    origin = f"{request.scheme}://{request.get_host()}"
    return Viewer.of(request.user, origin, table_screen=table_screen)


def find_table(request: HttpRequest, code: str) -> Table:
    """Whoever has the code may look. Those who guess at codes are soon refused."""
    try:
        table = read_table(code=code)
    except Game.DoesNotExist:
        raise _no_such_game(request, code) from None
    if not table.seat_of(request.user.pk):
        try:
            limits.WRONG_CODES.check(address(request))
        except LimitReached:
            if not _is_expected(table, request.user.pk):
                raise
    return table


def _no_such_game(request: HttpRequest, code: str) -> Http404:
    limits.WRONG_CODES.spend(address(request))
    return Http404(f"No game has the code {code}. It may have expired.")


def _is_expected(table: Table, user_id: int | None) -> bool:
    """These cannot be guessing, so someone else's guesses must not shut them out."""
    return user_id is not None and (
        any(seat.former_user_id == user_id for seat in table.seats)
        or table.game.invitations.filter(user=user_id).exists()
        or table.game.latecomers.filter(user=user_id).exists()
    )


@contextmanager
def at_table(request: HttpRequest, code: str) -> Iterator[Table]:
    with changing(code=code) as table:
        yield table
        table.game.attended_at = timezone.now()
    request.META["clue.revision"] = table.game.revision


@contextmanager
def in_seat(request: HttpRequest, code: str) -> Iterator[tuple[Table, Seat]]:
    with at_table(request, code) as table:
        if not (seat := table.seat_of(request.user.pk)):
            raise NotYours("You have no seat in this game.")
        yield table, seat


@contextmanager
def as_host(request: HttpRequest, code: str) -> Iterator[Table]:
    with in_seat(request, code) as (table, seat):
        if seat.user_id != table.game.host_id:
            raise NotYours("Only the host can do that.")
        yield table


def table_form(view: Callable[..., str | None]) -> View:
    """For a POST that changes a game. The view raises Refusal, or may return a URL to go on to."""

    @wraps(view)
    @require_POST
    def answer(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
        try:
            onward = view(request, code, **kwargs)
        except Game.DoesNotExist:
            raise _no_such_game(request, code) from None
        except Refusal as refusal:
            return _refuse(
                request, code, str(refusal), 403 if isinstance(refusal, NotYours) else 409
            )
        except LimitReached as limit:
            if not is_htmx(request):
                raise
            return _refuse(request, code, f"{limit.message} Try again shortly.", 429)
        if not is_htmx(request):
            return redirect(onward or _back(request, code))
        if onward:
            return HttpResponseClientRedirect(onward)
        # The socket brings the change; these let the page notice if it does not.
        position = {
            "Clue-Revision": request.META.get("clue.revision", 0),
            "Clue-Viewer": request.user.pk or "",
        }
        return HttpResponse(status=204, headers=position)

    return answer


def _refuse(request: HttpRequest, code: str, reason: str, status: int) -> HttpResponse:
    """The reason, with the board as it stands."""
    table = find_table(request, code)
    if not is_htmx(request):
        messages.error(request, reason)
        return redirect(_back(request, code))
    page = SyncForm(request.GET).as_position()
    viewer = viewer_of(request, table_screen=page.table_screen)
    update = Screen(table, viewer).catch_up(page.have, page.length).html
    html = with_csrf(update, get_token(request)) + format_html('<p id="refusal">{}</p>', reason)
    return HttpResponse(html, status=status, headers={"Cache-Control": "no-store"})


def _back(request: HttpRequest, code: str) -> str:
    """A table screen stays one: the player's own page would put their hand on the TV."""
    table_screen = reverse("table-screen", args=[code])
    if table_screen.lower() in request.headers.get("Referer", "").lower():
        return table_screen
    tab = request.POST.get("tab", "")
    return reverse("game", args=[code]) + (f"?tab={tab}" if tab in TABS else "")
