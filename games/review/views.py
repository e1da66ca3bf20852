"""The review's page and its parts. Whoever has the code may look, once the game is over."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.live.board import pieces
from games.table import Table
from games.views.access import View, find_table

from .forms import MomentForm
from .frames import frame_for
from .report import Report, first_with_a_chance, reports_for, solutions_chart
from .tasks import review_of


def _once_worked_out(view: Callable[[HttpRequest, Table, list[Report]], HttpResponse]) -> View:
    """The one door to a review, which lays every secret open."""

    @wraps(view)
    @require_safe
    @cache_control(private=True, no_cache=True)
    def guarded(request: HttpRequest, code: str) -> HttpResponse:
        table = find_table(request, code)
        if not table.game.is_over or not table.game.length:
            return render(request, "review/refused.html", {"game": table.game}, status=403)
        stored = review_of(table.game)
        if not (findings := stored.read_findings()):
            context = {"game": table.game, "keeps_failing": stored.keeps_failing}
            return render(request, "review/waiting.html", context, status=202)
        return view(request, table, reports_for(table, findings))

    return guarded


@_once_worked_out
def review(request: HttpRequest, table: Table, reports: list[Report]) -> HttpResponse:
    seat, winner = table.seat_of(request.user.pk), table.game.winner
    context = _moment(request, table, reports) | {
        "ending": table.view(None),
        "winner": None if winner is None else reports[winner],
        "first": first_with_a_chance(reports),
        "yours": reports[seat.position] if seat else None,
        "chart": solutions_chart(reports),
    }
    return render(request, "review/page.html", context)


@_once_worked_out
def turn(request: HttpRequest, table: Table, reports: list[Report]) -> HttpResponse:
    return render(request, "review/turn.html", _moment(request, table, reports))


def _moment(request: HttpRequest, table: Table, reports: list[Report]) -> dict[str, Any]:
    form = MomentForm(request.GET, table.game, len(table.seats))
    number, eyes = form.moment()
    frame = frame_for(table, number, eyes)
    return {
        "game": table.game,
        "reports": reports,
        "form": form,
        "turn": number,
        "eyes": None if eyes is None else reports[eyes],
        "frame": frame,
        "pieces": pieces(frame.view),
        "mover": table.seats[frame.view.active],
        "standings": [report.standing(number) for report in reports],
    }
