"""On which days people took turns."""

from collections.abc import Sequence

from django.utils import timezone

from games.engine import events as e
from games.models import Event, Game
from games.stats.models import Activity

# Every turn that a player takes for themselves begins with one of these.
_OPENINGS = [kind.__name__ for kind in (e.Rolled, e.TookPassage, e.Stayed, e.Accused)]
_HANDED_OVER = e.HandedToBot.__name__


def read_activity(game: Game) -> list[Activity]:
    people = {seat.position: seat for seat in game.seats.all() if seat.is_person}
    events = Event.objects.filter(game=game, kind__in=[*_OPENINGS, _HANDED_OVER])
    zone = timezone.get_default_timezone()
    days = set()
    for kind, data, moment in events.values_list("kind", "data", "created_at"):
        if kind == _HANDED_OVER:
            people.pop(data["seat"], None)
        elif seat := people.get(data["seat"]):
            days.add((timezone.localdate(moment, zone), seat.pk))
    return [Activity(day=day, seat_id=seat_id) for day, seat_id in sorted(days)]


def save_activity(rows: Sequence[Activity]) -> None:
    Activity.objects.bulk_create(rows, ignore_conflicts=True)
