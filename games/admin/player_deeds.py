"""What staff can do to an account."""

from django import forms
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from accounts import lifecycle
from accounts.models import User
from accounts.names import NameField
from games import people
from games.admin.base import Deed
from games.engine.commands import Refusal
from games.stats.moderators import MODERATORS


class NameForm(forms.Form):
    name = NameField()


class UsernameForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]


def rename(request: HttpRequest, user: User) -> str:
    people.rename_everywhere(user, _valid(NameForm(request.POST))["name"])
    return "Renamed, here and at every table."


def change_username(request: HttpRequest, user: User) -> str:
    if user.is_guest:
        raise Refusal("A guest has no username.")
    _valid(UsernameForm(request.POST, instance=user))
    user.save(update_fields=["username"])
    return "Username changed. They now sign in with the new one."


def suspend(request: HttpRequest, user: User) -> str:
    _spare_oneself(request, user)
    lifecycle.suspend(user)
    return "Suspended, and signed out everywhere."


def reinstate(request: HttpRequest, user: User) -> str:
    lifecycle.reinstate(user)
    return "Reinstated."


def send_password_reset(request: HttpRequest, user: User) -> str:
    if not lifecycle.send_password_reset(user):
        raise Refusal(
            "Nothing was sent. A reset needs a mail server, and an account that is not "
            "suspended and has a confirmed e-mail address."
        )
    return "Password reset sent to their confirmed address."


def anonymise(request: HttpRequest, user: User) -> str:
    _spare_oneself(request, user)
    lifecycle.erase(user)
    return "Anonymised. The account is gone, and its games remain."


def appoint(request: HttpRequest, user: User) -> str:
    _set_moderator(request, user, True)
    return "Made a moderator."


def dismiss(request: HttpRequest, user: User) -> str:
    _set_moderator(request, user, False)
    return "No longer a moderator."


def _set_moderator(request: HttpRequest, user: User, is_moderator: bool) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied
    if user.is_guest or user.is_superuser:
        raise Refusal("Only a member who is not an administrator can be a moderator.")
    user.is_staff = is_moderator
    user.save(update_fields=["is_staff"])
    user.groups.set(Group.objects.filter(name=MODERATORS) if is_moderator else [])


def _spare_oneself(request: HttpRequest, user: User) -> None:
    if user == request.user:
        raise Refusal("You cannot do that to your own account from here.")


def _valid(form: forms.BaseForm) -> dict[str, str]:
    if not form.is_valid():
        raise Refusal(" ".join(str(text) for errors in form.errors.values() for text in errors))
    return form.cleaned_data


DEEDS: dict[str, Deed] = {
    "rename": rename,
    "username": change_username,
    "suspend": suspend,
    "reinstate": reinstate,
    "reset": send_password_reset,
    "anonymise": anonymise,
    "appoint": appoint,
    "dismiss": dismiss,
}
