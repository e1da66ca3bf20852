"""Where django-allauth's ways give way to ours."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from accounts import lifecycle, outbox
from accounts.devices import browser_of
from accounts.links import absolute_url
from accounts.models import USERNAME_TAKEN, User
from accounts.names import fold


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": "That e-mail address and password do not match.",
        "username_password_mismatch": "That username and password do not match.",
        "too_many_login_attempts": "Too many wrong passwords. Try again in five minutes.",
        "username_taken": USERNAME_TAKEN,
        "email_taken": "An account has this address already. Sign in, or reset its password.",
    }

    def login(self, request: HttpRequest, user: User) -> None:
        visitor = auth.get_user(request)  # The middleware hides a guest from request.user.
        if isinstance(visitor, User) and visitor.is_guest:
            lifecycle.merge(visitor, user, browser_of(request))
            # The same person in the same browser: change the session's key, but keep its data.
            del request.session[auth.SESSION_KEY]
        super().login(request, user)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = super().clean_username(User.normalize_username(username), shallow=True)
        if User.objects.filter(username_key=fold(username)).exists():
            raise self.validation_error("username_taken")
        return User._meta.get_field("username").clean(username, None)  # type: ignore[no-any-return]

    def is_safe_url(self, url: str) -> bool:
        """Django's own check: allauth's raises on a malformed address."""
        return url_has_allowed_host_and_scheme(url, self.request.get_host())

    def get_reauthentication_methods(self, user: User) -> list[dict[str, str]]:
        """By password only, where allauth would also offer a mailed code."""
        url = reverse("account_reauthenticate")
        return [{"id": "reauthenticate", "description": "Use your password", "url": url}]

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("preferences")

    def get_email_verification_redirect_url(self, email_address: Any) -> str:
        return "/"

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return absolute_url(reverse("account_confirm_email", args=[emailconfirmation.key]))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return absolute_url(reverse("account_reset_password_from_key", args=key.split("-", 1)))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Leave the mail to the worker, so that no page waits for the mail server."""
        if not settings.CLUE_MAIL_ENABLED:
            return
        mail = self.render_mail(template_prefix, email, context)
        outbox.post(context["user"], email, mail.subject, mail.body)
