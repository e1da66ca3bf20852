"""Games, as a spectator sees them: whoever runs the site may well be playing."""

from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from games.admin import health, table_deeds
from games.admin.base import Section, day_of
from games.admin.players import find_players
from games.codes import read_code
from games.engine.cards import theory
from games.models import Game, Seat
from games.narration import narrate_log
from games.table import read_table

TALK_PAGE = 30


class TroubleFilter(admin.SimpleListFilter):
    title = "trouble"
    parameter_name = "trouble"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, name.title()) for name in health.troubles()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        return queryset.filter(health.troubles().get(self.value() or "", Q()))


class GameAdmin(Section):
    heading = "Games"
    template = "admin/game.html"
    deeds = table_deeds.DEEDS
    list_display = ("game", "state", "opened")
    list_filter = ("status", "pace", TroubleFilter)
    lookups = frozenset({"status__exact", "pace__exact", "trouble"})
    ordering = ("-pk",)
    search_fields = ("code",)
    search_help_text = "Code, link or player"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        seats = Prefetch("seats", Seat.objects.only("game", "name"))
        return super().get_queryset(request).defer("snapshot").prefetch_related(seats)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if not search_term.strip():
            return queryset, False
        found = Q(pk__in=Seat.objects.filter(user__in=find_players(search_term)).values("game"))
        with suppress(ValueError):
            found |= Q(code=read_code(search_term))
        return queryset.filter(found), False

    def details(self, request: HttpRequest, subject: Game) -> dict[str, Any]:
        table = read_table(pk=subject.pk)
        game = table.game
        talk = Paginator(game.messages.select_related("seat").order_by("-pk"), TALK_PAGE)
        context = {
            "title": f"Game {game.code}",
            "game": game,
            "seats": table.seats,
            "awaited": table.awaited,
            "page": talk.get_page(request.GET.get("page")),
        }
        if game.status != Game.Status.LOBBY:
            view = table.view(None)
            context |= {
                "log": narrate_log(game.read_log(), table.names, None),
                "version": view.version,
                "ghosts": view.ghosts,
                "solution": view.case_file and theory(view.case_file),
            }
        return context

    @admin.display(ordering="code")
    def game(self, game: Game) -> str:
        names = format_html_join(", ", "<bdi>{}</bdi>", ([seat.name] for seat in game.seats.all()))
        return format_html("{} <small>{}</small>", game.code, names)

    @admin.display(description="Status", ordering="status")
    def state(self, game: Game) -> str:
        return format_html(
            "{} <small>{}</small>", game.get_status_display(), game.get_pace_display()
        )

    @admin.display(ordering="created_at")
    def opened(self, game: Game) -> str:
        return day_of(game.created_at)
