"""A game's pages, and the updates that a page without a socket polls for."""

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.listing import waiting_seats
from games.live.frames import marker
from games.live.regions import with_csrf
from games.live.screen import Screen, log_html, may_act
from games.models import Game
from games.narration import narrate_log

from .access import TABS, find_table, viewer_of
from .forms import SyncForm


def _screen(request: HttpRequest, code: str, table_screen: bool, visible: bool = True) -> Screen:
    table = find_table(request, code)
    viewer = viewer_of(request, table_screen=table_screen)
    return Screen.opened(table, viewer, visible=visible)


@require_safe
@never_cache
def game(request: HttpRequest, code: str, table_screen: bool = False) -> HttpResponse:
    screen = _screen(request, code, table_screen, visible=request.method == "GET")
    table, seat = screen.table, screen.seat
    tab = request.GET.get("tab", "") if request.GET.get("tab") in TABS else TABS[0]
    if screen.in_lobby:
        has_form = not table_screen and (seat is None or seat.user_id == table.game.host_id)
    else:
        has_form = may_act(table, seat) or tab in ("notepad", "talk") or table.game.is_over
    context = {
        "code": code,
        "table_screen": table_screen,
        "screen": with_csrf(screen.body(tab), get_token(request)),
        "position": marker(screen.position),
        "hints": not table_screen and _is_first_game(request),
        "waiting_elsewhere": _waiting_elsewhere(screen),
        # Without JavaScript the page reloads itself, unless that would wipe a move or notes.
        "refreshes": not has_form,
    }
    return render(request, "games/page.html", context)


def _waiting_elsewhere(screen: Screen) -> int | str:
    if screen.viewer.user_id is None:
        return ""
    return waiting_seats(screen.viewer.user_id).exclude(game=screen.table.game).count()


def _is_first_game(request: HttpRequest) -> bool:
    user = request.user
    if not user.is_authenticated:
        return True
    return user.wants_hints and not user.seats.filter(game__status=Game.Status.FINISHED).exists()


@require_safe
@never_cache
def updates(request: HttpRequest, code: str) -> HttpResponse:
    page = SyncForm(request.GET).as_position()
    screen = _screen(request, code, page.table_screen, visible=not page.hidden)
    if page.revision == screen.position.revision:
        return HttpResponse(status=204)
    return HttpResponse(with_csrf(screen.catch_up(page.have, page.length).html, get_token(request)))


@require_safe
@never_cache
def whole_log(request: HttpRequest, code: str) -> HttpResponse:
    table, table_screen = find_table(request, code), "table" in request.GET
    seat = None if table_screen else table.seat_of(request.user.pk)
    lines = narrate_log(table.game.read_log(), table.names, seat.position if seat else None)
    context = {"code": code, "log": log_html(lines), "table_screen": table_screen}
    return render(request, "games/log.html", context)
