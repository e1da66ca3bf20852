"""The home page, and the ways into a game that it offers."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import ensure_user
from accounts.limits import address
from games import codes, limits, lobby
from games.listing import waiting_seats, your_games
from games.models import Game, Invitation
from games.table import changing

from .access import find_table, is_htmx
from .forms import CodeForm


@require_safe
@never_cache
def home(request: HttpRequest, code_form: CodeForm | None = None) -> HttpResponse:
    context: dict[str, object] = {"code_form": code_form}
    if (user := request.user).is_authenticated:
        games = your_games(user.pk)
        context |= {
            "games": games,
            "waiting": sum(entry.waits for entry in games),
            "invitations": user.invitations.filter(declined=False).select_related("game", "sender"),
            "offer_app": bool(games),
        }
    return render(request, "games/home.html", context, status=400 if code_form else 200)


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    limits.NEW_GAMES.spend(address(request))
    user = ensure_user(request)
    return redirect(lobby.open_table(user, bots=lobby.beginners_bots(user)))


@require_POST
def host(request: HttpRequest, pace: int = Game.Pace.LIVE) -> HttpResponse:
    limits.NEW_GAMES.spend(address(request))
    return redirect(lobby.open_table(ensure_user(request), pace=int(pace)))


@require_safe
def enter_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.GET)
    if form.is_valid():
        try:
            game = find_table(request, form.cleaned_data["code"]).game
            if "table" in request.GET:
                return redirect("table-screen", game.code)
            # An installed app on iOS has no other way to open a link.
            if token := codes.read_transfer_token(request.GET["code"]):
                return redirect("transfer", game.code, token)
            return redirect(game)
        except Http404 as missing:
            form.add_error("code", str(missing))
    return home(request, form)


@require_safe
@never_cache
def next_game(request: HttpRequest) -> HttpResponse:
    seat = waiting_seats(request.user.pk).first()
    return redirect(seat.game if seat else "home")


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """An installed app has no Back button, so the page links to the game that it came from."""
    form = CodeForm({"code": request.GET.get("game")})
    return render(request, "games/rules.html", form.cleaned_data if form.is_valid() else {})


@require_POST
def decline(request: HttpRequest, code: str) -> HttpResponse:
    invitations = Invitation.objects.filter(game__code=code, user=request.user.pk or 0)
    if invitations.exists():
        with changing(code=code):
            invitations.update(declined=True)
        messages.info(request, "You have declined the invitation.")
    return redirect("home")


@require_POST
def dismiss_hints(request: HttpRequest, code: str) -> HttpResponse:
    if request.user.is_authenticated:
        request.user.wants_hints = False
        request.user.save(update_fields=["wants_hints"])
    return HttpResponse(status=204) if is_htmx(request) else redirect("game", code)
