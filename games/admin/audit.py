"""The record of what staff have done. Players go by number, so no erased name lingers."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html

from accounts.models import User
from accounts.signals import erasing
from games.admin.base import Listing, day_of


class AuditAdmin(Listing):
    heading = "Log"
    list_display = ("deed", "by", "when")
    list_display_links = None
    list_select_related = ("user", "content_type")
    ordering = ("-pk",)
    sortable_by = ()

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perms(["accounts.view_user", "games.view_game"])

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description="What")
    def deed(self, entry: LogEntry) -> str:
        link = entry.get_admin_url()
        return format_html('<a href="{}">{}</a> {}', link, entry.object_repr, entry.change_message)

    def by(self, entry: LogEntry) -> str:
        return str(entry.user.get_username())

    def when(self, entry: LogEntry) -> str:
        time = timezone.localtime(entry.action_time).strftime("%H:%M")
        return format_html("{} <small>{}</small>", day_of(entry.action_time), time)


@receiver(erasing)
def keep_deeds(user: User, **kwargs: Any) -> None:
    """Or a moderator could wipe their part of the record by deleting their own account."""
    deeds = LogEntry.objects.filter(user=user)
    if deeds.exists():
        # No member can choose a username with a colon in it.
        heir, _ = User.objects.get_or_create(
            username="former:staff", defaults={"is_active": False, "password": make_password(None)}
        )
        deeds.update(user=heir)
