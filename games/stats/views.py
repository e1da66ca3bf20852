from typing import Any

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from games.models import Seat
from games.stats import figures
from games.stats.models import SETTLED_AFTER, Standing

HISTORY_PAGE = 20
LEADERBOARD_PAGE = 50


@require_safe
@never_cache
def own_profile(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "stats/profile.html", {"is_own": True})
    return render(request, "stats/profile.html", _profile(request, request.user, is_own=True))


@require_safe
@never_cache
def player_profile(request: HttpRequest, pk: int) -> HttpResponse:
    """Only those on the leaderboard have a page that others can see."""
    if pk == request.user.pk:
        return own_profile(request)
    leader = figures.leaders().filter(player=OuterRef("pk"))
    player = get_object_or_404(User, Exists(leader), pk=pk)
    return render(request, "stats/profile.html", _profile(request, player, is_own=False))


def _profile(request: HttpRequest, player: User, *, is_own: bool) -> dict[str, Any]:
    with_people, with_bots = (figures.record_of(player, bots) for bots in (False, True))
    usual = "bots" if with_bots.games and not with_people.games else "people"
    against_bots = request.GET.get("against", usual) == "bots"
    history = figures.results_of(player, against_bots).select_related("seat__rating")
    if is_own:
        # A game's code opens its review and its guests' names, so other people get neither.
        seats = Prefetch("game__seats", Seat.objects.only("game", "name", "position"))
        history = history.prefetch_related(seats)
    return {
        "is_own": is_own,
        "player": player,
        "name": figures.public_name(player),
        "standing": Standing.objects.filter(player=player).first(),
        "chart": None if against_bots else figures.rating_chart(player),
        "against_bots": against_bots,
        "with_people": with_people,
        "with_bots": with_bots,
        "record": with_bots if against_bots else with_people,
        "opponents": figures.opponents_of(player, against_bots, only_public=not is_own),
        "page": Paginator(history, HISTORY_PAGE).get_page(request.GET.get("page")),
    }


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    leaders = figures.leaders()
    pages = Paginator(leaders.select_related("player"), LEADERBOARD_PAGE)
    context: dict[str, Any] = {
        "page": pages.get_page(request.GET.get("page")),
        "settled_after": SETTLED_AFTER,
    }
    if own := leaders.filter(pk=request.user.pk).first():
        context |= {"own": own, "own_place": figures.place_of(own)}
    return render(request, "stats/leaderboard.html", context)
