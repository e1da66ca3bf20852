from collections.abc import Callable
from copy import copy
from datetime import timedelta
from functools import wraps
from typing import cast

from allauth.account.forms import ReauthenticateForm
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts import lifecycle
from accounts.forms import PreferencesForm
from accounts.limits import Limit
from accounts.models import User
from accounts.zones import zone_names

View = Callable[..., HttpResponse]

EXPORTS = Limit("exports", 10, timedelta(hours=1), "You have downloaded your data many times.")


@never_cache
@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    # A copy, so that what a refused form held does not show in the rest of the page.
    user = copy(cast(User, request.user))
    form = PreferencesForm(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        user.save(update_fields=list(form.fields))
        messages.success(request, "Your preferences are saved.")
        return redirect("preferences")
    return render(request, "accounts/preferences.html", {"form": form, "zones": zone_names()})


@never_cache
@require_GET
@login_required
def export_data(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    EXPORTS.spend(user.pk)
    return JsonResponse(
        lifecycle.export(user),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="clue-data.json"'},
    )


@never_cache
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    data = request.POST if request.method == "POST" else None
    form = ReauthenticateForm(data, user=user) if user.has_usable_password() else forms.Form(data)
    if form.is_valid():
        lifecycle.erase(user)
        logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("/")
    return render(request, "accounts/delete.html", {"form": form})


def needs_mail(view: View) -> View:
    """With no mail server, say so instead of pretending to send something."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if settings.CLUE_MAIL_ENABLED:
            return view(request)
        return render(request, "accounts/no_mail.html")

    return guarded
