from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.lifecycle import PREFERENCES
from accounts.models import User
from accounts.names import NameField
from accounts.zones import find_zone

AS_TYPED = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
BROWSER_ZONE = {"data-browser-zone": True}


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        login = self.fields["login"]
        login.label = "Username or e-mail address" if settings.CLUE_MAIL_ENABLED else "Username"
        login.widget.attrs.update(AS_TYPED)

    def clean_login(self) -> str:
        """The username as stored, so that all its spellings share one limit on wrong passwords."""
        typed: str = super().clean_login()
        try:
            return User.objects.get_by_natural_key(typed).username
        except User.DoesNotExist:
            return typed


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    time_zone = forms.Field(required=False, widget=forms.HiddenInput(BROWSER_ZONE))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Friends invite you by it."
        self.fields["username"].widget.attrs.update(AS_TYPED)
        self.fields["password1"].help_text = "Eight characters or more, and hard to guess."
        self.fields["email"].label = "E-mail address (optional)"
        self.fields["email"].help_text = "For a forgotten password, and word of your turn."
        if not settings.CLUE_MAIL_ENABLED:
            del self.fields["email"]

    def signup(self, request: HttpRequest, user: User) -> None:
        user.time_zone = find_zone(self.cleaned_data["time_zone"] or "") or ""
        user.save(update_fields=["time_zone"])

    def try_save(self, request: HttpRequest) -> tuple[User | None, HttpResponse | None]:
        try:
            return super().try_save(request)  # type: ignore[no-any-return]
        except IntegrityError:
            # Hashing the password takes long enough for a double tap to race itself.
            messages.info(request, "That username was taken a moment ago. If by you, sign in.")
            return None, redirect("account_login")


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    name = NameField(required=False, help_text="What the other players see in your next games.")

    class Meta:
        model = User
        fields = PREFERENCES
        labels = {
            "notify_by_push": "Notify me on my devices",
            "notify_by_email": "Notify me by e-mail",
            "quiet_from": "Quiet from",
            "quiet_until": "Until",
            "wants_hints": "Show hints while I play",
            "on_leaderboard": "List me on the leaderboard",
        }
        help_texts = {"time_zone": "Such as Europe/London, or just the city."}
        widgets = {
            "time_zone": forms.TextInput({"list": "zones", "autocomplete": "off", **BROWSER_ZONE}),
            "quiet_from": forms.TimeInput({"type": "time"}, format="%H:%M"),
            "quiet_until": forms.TimeInput({"type": "time"}, format="%H:%M"),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.is_guest:
            del self.fields["on_leaderboard"]
        if self.instance.is_guest or not settings.CLUE_MAIL_ENABLED:
            del self.fields["notify_by_email"]

    def clean_time_zone(self) -> str:
        typed = self.cleaned_data["time_zone"]
        zone = find_zone(typed) if typed else ""
        if zone is None:
            raise forms.ValidationError(
                f"No time zone is called “{typed}”. Try the nearest big city.", "unknown"
            )
        return zone

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        start, end = self.cleaned_data["quiet_from"], self.cleaned_data["quiet_until"]
        if (start is None) != (end is None):
            missing = "quiet_from" if start is None else "quiet_until"
            self.add_error(missing, "Quiet hours need both a start and an end.")
        elif start is not None and start == end:
            self.add_error("quiet_until", "Quiet hours cannot end at the time they start.")
        elif start is not None and not self.cleaned_data["time_zone"]:
            self.add_error("time_zone", "Quiet hours need your time zone.")
