"""What the run reads and breaks in the database. It runs in the site's own `manage.py shell`."""

import json
from contextlib import suppress
from datetime import timedelta
from itertools import pairwise
from time import time

from django.utils import timezone

from games.engine import events as e
from games.engine.evolve import history
from games.models import Game, Heartbeat
from tests.factories import game_of, guest
from tests.support.process import wait_until


def _choice_in(event):
    match event:
        case e.Rolled():
            return "roll", ()
        case e.TookPassage():
            return "passage", ()
        case e.Stayed(trapped=False):
            return "stay", ()
        case e.Moved(path=path):
            return "move", (path[-1],)
        case e.Suggested(cards=cards):
            return "suggest", cards
        case e.Showed(card=card):
            return "show", (card,)
        case e.TurnEnded():
            return "end", ()
    return None


def peoples_choices(codes):
    """In these games no clock or dummy chooses for a person, so each choice came from a form."""
    found = []
    for game in Game.objects.filter(code__in=codes):
        people = dict(game.seats.filter(is_person=True).values_list("position", "suspect"))
        log = game.read_log()
        for (_, before), (event, _) in pairwise(zip(log, history(log), strict=True)):
            if (choice := _choice_in(event)) and event.seat in people:
                found.append((game.code, before.version, people[event.seat], *choice))
    print(json.dumps(found))


def plant_unreadable_game():
    """It is the first that every sweep meets. Behind it waits a sound game that nobody has open."""
    unreadable, sound = (game_of(guest(), guest(), guest(), timer=60) for _ in range(2))
    unreadable.events.update(data={"torn": True})
    overdue = timezone.now() - timedelta(days=1)
    Game.objects.filter(pk=unreadable.pk).update(snapshot=b"torn", deadline=overdue)
    Game.objects.filter(pk=sound.pk).update(deadline=timezone.now())
    print(json.dumps([unreadable.code, sound.code]))


def seconds_to_next_sweep(since, patience):
    """Only a worker that beat has reached through the broker writes the heartbeat."""
    with suppress(TimeoutError):
        wait_until(lambda: Heartbeat.last().timestamp() > since, since + patience - time())
    seconds = Heartbeat.last().timestamp() - since
    print(json.dumps(seconds if 0 < seconds <= patience else None))


def seconds_to_time_out(code):
    game = Game.objects.get(code=code)
    timed_out = game.events.filter(kind=e.TimedOut.__name__).first()
    print(json.dumps(timed_out and (timed_out.created_at - game.started_at).total_seconds()))
