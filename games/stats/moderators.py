"""The ready-made group that can manage players and games, but not staff."""

from typing import Any

from django.contrib.auth.models import Group, Permission

MODERATORS = "Moderators"
PERMISSIONS = ("view_user", "change_user", "view_game", "change_game")


def create_group(using: str, apps: Any = None, **kwargs: Any) -> None:
    if apps and not {"auth", "games"} <= apps.app_configs.keys():
        return  # Only some of the apps were migrated.
    group, _ = Group.objects.using(using).get_or_create(name=MODERATORS)
    group.permissions.add(*Permission.objects.using(using).filter(codename__in=PERMISSIONS))
