"""What the whole table sees alike: who is who, what just happened, and the clock."""

from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator

from games import absence
from games.engine.cards import NAMES, theory
from games.engine.state import Phase, Suggestion
from games.engine.view import SeatView
from games.narration import DUMMY_NAME
from games.table import Table

from .regions import Region, fragment, region

SHORT_NAME = 10


class Answer(NamedTuple):
    word: str
    order: int  # In which it comes up, as the suggestion goes round.
    turn: int


def current_suggestion(view: SeatView) -> Suggestion | None:
    """The latest suggestion, which stays on show until the next player has moved."""
    if not view.suggestions or view.phase is Phase.OVER:
        return None
    latest = view.suggestions[-1]
    return latest if view.turn - latest.turn <= (view.phase is Phase.START) else None


def players(table: Table, view: SeatView) -> Region:
    answers: dict[int, Answer] = {}
    if suggestion := current_suggestion(view):
        words = dict.fromkeys(suggestion.passed, "pass")
        if suggestion.disprover is not None:
            words[suggestion.disprover] = "asked" if view.phase is Phase.DISPROVE else "shows"
        answers = {s: Answer(w, n, suggestion.turn) for n, (s, w) in enumerate(words.items())}

    def chip(position: int, suspect: str, name: str, state: str, bot: str = "") -> SafeString:
        return fragment(
            "parts/player",
            suspect=suspect,
            name=name,
            state=state,
            bot=bot,
            awaited=position == view.awaited,
            won=position == view.winner,
            answer=answers.get(position),
        )

    chips = []
    for seat in table.seats:
        away = "offline" if seat.is_attended and not seat.online else ""
        state = "ghost" if seat.position in view.ghosts else away
        chips.append(chip(seat.position, seat.suspect, seat.name, state, seat.bot))
    if len(view.hand_sizes) > view.players:
        chips.append(chip(view.players, "dummy", "Dummy", ""))
    return region("players", "regions/players", chips=mark_safe("".join(chips)))


def scene(table: Table, view: SeatView) -> Region:
    names = _shortened(table.names)
    name = names[view.active]
    suggestion = current_suggestion(view)
    accusation = view.accusations[-1] if view.accusations else None
    if view.phase is Phase.OVER:
        verdict = "The game is over" if view.winner is None else f"{names[view.winner]} wins"
        portrait = () if view.winner is None else (view.suspects[view.winner],)
        return _scene(verdict, f"After {view.turn} turn{'s' * (view.turn > 1)}", "over", portrait)
    # A bot rolls before anyone could read this, and has no need to see its dice.
    lingers = table.seats[view.active].bot and not (suggestion and suggestion.turn == view.turn)
    if accusation and accusation.turn == view.turn - 1 and (view.phase is Phase.START or lingers):
        headline = f"{names[accusation.seat]} accused, and was wrong"
        return _scene(headline, theory(accusation.cards), f"a{accusation.turn}", accusation.cards)
    if suggestion:
        asker = names[suggestion.seat]
        if suggestion.disprover is None:
            headline = f"Nobody could disprove {asker}"
        elif view.phase is Phase.DISPROVE:
            headline = f"{asker} suggests"
        else:
            headline = f"{names[suggestion.disprover]} showed {asker} a card"
        return _scene(headline, theory(suggestion.cards), f"s{suggestion.turn}", suggestion.cards)
    if view.phase is Phase.SUGGEST:
        room = view.place
        return _scene(
            f"{name} is in the {NAMES[room]}", f"Turn {view.turn}", f"r{view.turn}", (room,)
        )
    if view.dice:
        dice = tuple(f"die-{face}" for face in view.dice)
        return _scene(
            f"{name} rolled {sum(view.dice)}", f"Turn {view.turn}", f"d{view.turn}", (), dice
        )
    portrait = (view.suspects[view.active],)
    return _scene(f"{name} is on the case", f"Turn {view.turn}", f"t{view.turn}", portrait)


@lru_cache(maxsize=1024)
def _shortened(names: tuple[str, ...]) -> tuple[str, ...]:
    """The headline has one line, and its verb matters as much as its names."""
    return tuple(Truncator(name).chars(SHORT_NAME) for name in (*names, DUMMY_NAME))


def _scene(
    headline: str, detail: str, key: str, cards: tuple[str, ...] = (), dice: tuple[str, ...] = ()
) -> Region:
    return region(
        "scene", "regions/scene", headline=headline, detail=detail, key=key, cards=cards, dice=dice
    )


def clock(table: Table) -> Region:
    game, seat = table.game, table.awaited
    if game.paused:
        return region("clock", "regions/clock", code=game.code, paused=True)
    if seat is None or seat.bot:
        return region("clock", "regions/clock")
    skippable = absence.skippable_from(table)
    return region(
        "clock",
        "regions/clock",
        code=game.code,
        name=seat.name,
        deadline=game.deadline,
        skipper=None if game.skip_by is None else table.names[game.skip_by],
        skippable=skippable and str(int(skippable.timestamp()) + 1),
    )
