"""What all the admin's sections share: they show, and change things only by named deeds."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import BadRequest, PermissionDenied
from django.core.paginator import Page, Paginator
from django.db import models, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.utils import dateformat, timezone
from django.views.decorators.http import require_POST

from games.engine.commands import Refusal

# Does one thing to one object and says what it did, or raises a Refusal that says why not.
Deed = Callable[[HttpRequest, Any], str]

RECENT_DEEDS = 20


def day_of(moment: datetime) -> str:
    return dateformat.format(timezone.localdate(moment), "j M Y")


class IdsFirstPaginator(Paginator):  # type: ignore[type-arg]
    """To reach a late page, the database sorts only ids and not whole rows."""

    def _get_page(self, rows: Any, *args: Any, **kwargs: Any) -> Page[Any]:
        ids = list(rows.values_list("pk", flat=True))
        return Page(self.object_list.filter(pk__in=ids), *args, **kwargs)  # type: ignore[attr-defined]


class Listing(admin.ModelAdmin):  # type: ignore[type-arg]
    """A list, with none of Django's forms for adding, editing or deleting."""

    actions = None
    change_list_template = "admin/listing.html"
    list_per_page = list_max_show_all = 50
    paginator = IdsFirstPaginator
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    heading = ""
    lookups: frozenset[str] = frozenset()

    def get_urls(self) -> list[URLPattern]:
        return [self.route("", self.changelist_view, "changelist")]

    def route(self, pattern: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
        return path(pattern, self.admin_site.admin_view(view), name=self.url_name(name))

    def url_name(self, name: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{name}"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if "\0" in "".join(value for _, values in request.GET.lists() for value in values):
            raise BadRequest  # PostgreSQL refuses even to look for it.
        return super().changelist_view(request, {"title": self.heading})

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows any column, so `?password__startswith=` could spell out a secret."""
        return lookup in self.lookups

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Section(Listing):
    """A list, a page for each object, and the deeds that the page offers."""

    template = ""
    deeds: Mapping[str, Deed] = {}

    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("<int:pk>/", self.detail_view, "change"),
            self.route("<int:pk>/<slug:deed>/", require_POST(self.deed_view), "deed"),
        ]

    def details(self, request: HttpRequest, subject: Any) -> dict[str, Any]:
        raise NotImplementedError

    def log_name(self, subject: Any) -> str:
        return str(subject)

    def detail_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        subject = get_object_or_404(self.model, pk=pk)
        done = LogEntry.objects.filter(content_type=_type_of(subject), object_id=str(pk))
        context = self.admin_site.each_context(request) | {
            "may_change": self.has_change_permission(request, subject),
            "done": done.select_related("user")[:RECENT_DEEDS],
        }
        return render(request, self.template, context | self.details(request, subject))

    def deed_view(self, request: HttpRequest, pk: int, deed: str) -> HttpResponse:
        if deed not in self.deeds:
            raise Http404
        subject = get_object_or_404(self.model, pk=pk)
        if not self.has_change_permission(request, subject):
            raise PermissionDenied
        try:
            with transaction.atomic():
                done = self.deeds[deed](request, subject)
                LogEntry.objects.create(
                    user_id=request.user.pk,  # type: ignore[misc]
                    content_type=_type_of(subject),
                    object_id=str(pk),
                    object_repr=self.log_name(subject),
                    action_flag=CHANGE,
                    change_message=done,
                )
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, done)
        if self.model.objects.filter(pk=pk).exists():
            return redirect(f"admin:{self.url_name('change')}", pk)
        return redirect(f"admin:{self.url_name('changelist')}")


def _type_of(subject: models.Model) -> ContentType:
    return ContentType.objects.get_for_model(subject)
