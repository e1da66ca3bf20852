from datetime import timedelta
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.names import MAX_NAME_LENGTH, fold, validate_name, validate_username

USERNAME_TAKEN = "That username is taken."


class UsernameKeyField(models.CharField):  # type: ignore[type-arg]
    """The folded username. SQLite's own case-insensitive comparison knows only ASCII."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = model_instance.username_key = fold(model_instance.username)
        return key


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username_key=fold(username or ""))

    def find_member(self, typed: str) -> "User | None":
        """The member in good standing with this username, in any letter case."""
        if "\0" in typed:  # PostgreSQL refuses even to look for it.
            return None
        return self.filter(username_key=fold(typed), is_guest=False, is_active=True).first()


class User(auth.AbstractUser):
    """A guest, known only by a cookie, or a member, who has a password."""

    username = models.CharField(
        max_length=MAX_NAME_LENGTH,
        unique=True,
        validators=[validate_username],
        error_messages={"unique": USERNAME_TAKEN},
    )
    username_key = UsernameKeyField(max_length=450, unique=True, editable=False)
    is_guest = models.BooleanField(default=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, validators=[validate_name])
    time_zone = models.CharField(max_length=64, blank=True, help_text="Blank: the site's own.")
    notify_by_push = models.BooleanField(default=True)
    notify_by_email = models.BooleanField(default=True)
    quiet_from = models.TimeField(null=True, blank=True)
    quiet_until = models.TimeField(null=True, blank=True)
    on_leaderboard = models.BooleanField(default=True)
    wants_hints = models.BooleanField(default=True)
    # Raising it ends every sign-in made so far.
    sign_in_generation = models.PositiveIntegerField(default=0, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    def __str__(self) -> str:
        return self.display_name

    def save(self, **kwargs: Any) -> None:
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "username_key"}
        super().save(**kwargs)

    def clean(self) -> None:
        super().clean()
        if User.objects.filter(username_key=fold(self.username)).exclude(pk=self.pk).exists():
            raise ValidationError(USERNAME_TAKEN, "unique")

    @property
    def display_name(self) -> str:
        return self.name or ("Guest" if self.is_guest else self.username)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or settings.TIME_ZONE)

    def verified_email(self) -> str | None:
        """The address that mail may go to: the primary one, if its owner has confirmed it."""
        addresses = self.emailaddress_set.all()  # type: ignore[attr-defined]
        return next((each.email for each in addresses if each.primary and each.verified), None)

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        value = f"{self.password}:{self.sign_in_generation}"
        return salted_hmac("accounts.User", value, secret, algorithm="sha256").hexdigest()


class Device(models.Model):
    """One browser's Web Push subscription."""

    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    endpoint = models.URLField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=200)
    auth = models.CharField(max_length=100)
    label = models.CharField(max_length=60, blank=True)
    # Also kept in the session's data, which outlives a change of the session's key.
    browser = models.CharField(max_length=32, blank=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.label or "A browser"


class UnsentMail(models.Model):
    """Its link is a key to the account, so no page, download or log may show it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    address = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    wait = models.DurationField(default=timedelta)  # After the latest failure.
    due_at = models.DateTimeField(default=timezone.now)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Mail {self.pk}"


class Counter(models.Model):
    """How much of one limit one key has used in one window of time."""

    key = models.CharField(primary_key=True, max_length=64)
    used = models.PositiveIntegerField(default=0)
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.used} until {self.expires}"


class CacheEntry(models.Model):
    """The table of Django's database cache, in which allauth counts attempts in production."""

    cache_key = models.CharField(primary_key=True, max_length=255)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.cache_key
