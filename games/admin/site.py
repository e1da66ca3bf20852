"""A site of our own, so that nothing that other apps register with Django's can be reached."""

from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, include, path, reverse

from games.admin import exports, overview
from games.admin.base import Listing


class Site(admin.AdminSite):
    site_header = site_title = "Clue admin"

    def get_urls(self) -> list[URLPattern | URLResolver]:
        """Django's other views would look up any object, or take a password with no rate limit."""
        return [
            path("", self.admin_view(self.index), name="index"),
            path("login/", secure_admin_login(self.login), name="login"),
            path("logout/", self.logout, name="logout"),
            path("players.csv", self.admin_view(exports.players), name="players_csv"),
            path("results.csv", self.admin_view(exports.results), name="results_csv"),
            *(
                path(f"{model._meta.app_label}/{model._meta.model_name}/", include(each.urls))
                for model, each in self._registry.items()
            ),
        ]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        sections = [("Overview", reverse("admin:index"))] + [
            (each.heading, reverse(f"admin:{each.url_name('changelist')}"))
            for each in self._registry.values()
            if isinstance(each, Listing) and each.has_view_permission(request)
        ]
        section = max((url for _, url in sections if request.path.startswith(url)), key=len)
        return {"site_header": self.site_header, "sections": sections, "section": section}

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        context = self.each_context(request) | {"title": "Overview"}
        if request.user.has_perm("games.view_game"):
            context |= overview.overview()
        return TemplateResponse(request, "admin/overview.html", context)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Only staff who are signed in get this far: everyone else signs in on the site's page."""
        return redirect("admin:index")

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_logout")


site = Site()
