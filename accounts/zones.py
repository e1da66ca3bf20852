"""Time zones, found by whatever a person or a browser calls them."""

from functools import cache
from zoneinfo import available_timezones

from accounts.names import fold


@cache
def zone_names() -> list[str]:
    return sorted(name for name in available_timezones() if "/" in name or name in {"UTC", "GMT"})


def find_zone(typed: str) -> str | None:
    """The zone with this full name or, failing that, this city: "new york" will do."""
    wanted = fold(typed).replace(" ", "_")
    exact = [name for name in zone_names() if name.lower() == wanted]
    # Etc/GMT+2 is two hours *behind* GMT, so "GMT+2" must not find it.
    places = (name for name in zone_names() if not name.startswith("Etc/"))
    by_city = [name for name in places if name.lower().endswith(f"/{wanted}")]
    return next(iter(exact + by_city), None)
