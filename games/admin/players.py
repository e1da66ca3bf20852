"""Accounts. No page here shows or sets a password, or sets an e-mail address."""

import re
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.utils.html import format_html

from accounts.models import User
from accounts.names import fold
from games.admin import player_deeds
from games.admin.base import Section, day_of
from games.models import Seat
from games.stats import figures
from games.stats.models import Standing

GAMES_PAGE = 20

KINDS = {
    "members": Q(is_guest=False),
    "guests": Q(is_guest=True),
    "staff": Q(is_staff=True),
    "suspended": Q(is_active=False),
}


def find_players(typed: str) -> QuerySet[User]:
    """By any part of a username, name or e-mail address, in any letter case."""
    typed = typed.strip()
    return User.objects.filter(
        Q(is_guest=False, username_key__contains=fold(typed))
        | Q(name__iregex=re.escape(typed))  # SQLite's icontains knows only ASCII.
        | Q(email__icontains=typed)
    )


class KindFilter(admin.SimpleListFilter):
    title = "kind"
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(kind, kind.title()) for kind in KINDS]

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        return queryset.filter(KINDS.get(self.value() or "", Q()))


class PlayerAdmin(Section):
    heading = "Players"
    template = "admin/player.html"
    deeds = player_deeds.DEEDS
    list_display = ("player", "games", "joined")
    list_filter = (KindFilter,)
    lookups = frozenset({"kind"})
    ordering = ("-pk",)
    search_fields = ("username",)
    search_help_text = "Name, username or e-mail"

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        seats = Seat.objects.filter(user=OuterRef("pk")).order_by().values("user")
        count = Subquery(seats.annotate(count=Count("pk")).values("count"))
        return User.objects.annotate(seat_count=Coalesce(count, 0))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        return (queryset & find_players(search_term) if search_term.strip() else queryset), False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Only an administrator manages staff."""
        if obj and (obj.is_staff or obj.is_superuser):
            return request.user.is_superuser
        return super().has_change_permission(request, obj)

    def log_name(self, subject: User) -> str:
        return f"Player {subject.pk}"

    def details(self, request: HttpRequest, subject: User) -> dict[str, Any]:
        seats = subject.seats.select_related("game", "result").defer("ranking", "game__snapshot")
        pages = Paginator(seats.order_by("-game_id"), GAMES_PAGE)
        return {
            "title": figures.public_name(subject),
            "player": subject,
            "roles": roles(subject),
            "email": subject.verified_email(),
            "devices": subject.devices.values("label", "created"),
            "standing": Standing.objects.filter(player=subject).first(),
            "records": {
                "With people": figures.record_of(subject, against_bots=False),
                "Against bots": figures.record_of(subject, against_bots=True),
            },
            "page": pages.get_page(request.GET.get("page")),
        }

    @admin.display(ordering="username_key")
    def player(self, user: User) -> str:
        name = figures.public_name(user)
        aside = [user.name] if user.name not in ("", name) else []
        return format_html("<bdi>{}</bdi> <small>{}</small>", name, " · ".join(roles(user) + aside))

    @admin.display(ordering="seat_count")
    def games(self, user: Any) -> int:
        return int(user.seat_count)

    @admin.display(ordering="pk")
    def joined(self, user: User) -> str:
        return day_of(user.date_joined)


def roles(user: User) -> list[str]:
    staff = "Administrator" if user.is_superuser else "Moderator" if user.is_staff else ""
    kind = staff or ("Guest" if user.is_guest else "Member")
    return [kind] if user.is_active else [kind, "Suspended"]
