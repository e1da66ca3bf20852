"""Since your last visit: what happened, and what you learned from it."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.template.loader import render_to_string
from django.utils import timezone

from games.engine import events as e
from games.engine.cards import CARDS, SHORT_NAMES, phrase
from games.engine.state import Phase
from games.engine.view import SeatView
from games.models import Game, Seat
from games.narration import DUMMY_NAME, narrate_log
from games.table import Table

from .pad import sheet_of

WORTH_A_RECAP = timedelta(minutes=2)  # In a live game; a shorter absence is a glance away.
MOST_LINES = 60


def recap(table: Table, seat: Seat, left_at: datetime) -> str:
    game = table.game
    brief = game.is_live and timezone.now() - left_at < WORTH_A_RECAP
    if brief or game.status != Game.Status.PLAYING:
        return ""
    since = game.events.filter(created_at__gt=left_at).values_list("sequence", flat=True).first()
    if since is None:
        return ""
    events = game.read_log(since)
    lines = [
        line
        for line in narrate_log(events, table.names, seat.position, since)
        if line.style not in ("minor", "turn")
    ]
    if not lines:
        return ""
    learned = _learned(table, table.view(seat), events)
    context = {"lines": lines[-MOST_LINES:], "learned": learned, "since": since}
    return render_to_string("games/regions/recap.html", context)


def _learned(table: Table, now: SeatView, events: list[e.Event]) -> list[str]:
    """What the notepad has gained, at the table's level of help."""
    answered = sum(isinstance(event, e.Showed | e.NobodyDisproved) for event in events)
    pending = now.phase is Phase.DISPROVE
    accused = sum(isinstance(event, e.Accused) for event in events)
    then = replace(
        now,
        suggestions=now.suggestions[: len(now.suggestions) - answered - pending],
        accusations=now.accusations[: len(now.accusations) - accused],
    )
    old, new = (sheet_of(view, table.game.notepad).rows for view in (then, now))
    holders = [*(*table.names, DUMMY_NAME)[: len(now.hand_sizes)], "The Case File"]
    facts = [
        f"{holders[holder]} has {phrase(card)}."
        for card in CARDS
        if (holder := new[card].holder) is not None and old[card].holder is None
    ]
    for column, name in enumerate(holders[:-1]):
        lacks = [
            SHORT_NAMES[card]
            for card in CARDS
            if new[card].holder is None
            and new[card].cells[column].mark != old[card].cells[column].mark
        ]
        if lacks:
            facts.append(f"{name} does not have: {', '.join(lacks)}.")
    return facts
