"""What one viewer may do now, and the cards that only they may see."""

from collections.abc import Hashable

from django.utils.safestring import SafeString, mark_safe

from games.deduction.sheet import Level
from games.engine.board import PASSAGES, is_room
from games.engine.cards import KINDS, Card, in_order
from games.engine.legality import MUST_LEAVE
from games.engine.standing_order import matches, seen_by
from games.engine.state import Phase
from games.engine.view import SeatView
from games.narration import DUMMY_NAME
from games.table import Table

from . import board
from .pad import Pad
from .regions import Region, fragment, region

_AWAITED_FOR = {
    Phase.START: "to start their turn",
    Phase.MOVE: "to move",
    Phase.SUGGEST: "to suggest",
    Phase.DISPROVE: "to show a card",
    Phase.END: "to finish their turn",
}


def waiting(table: Table, view: SeatView) -> Region:
    """For everyone but the awaited player."""
    if view.awaited is None or table.game.paused:
        return region("actions", "actions/waiting")
    seat = table.seats[view.awaited]
    return region(
        "actions",
        "actions/waiting",
        name=seat.name,
        suspect=seat.suspect,
        purpose=_AWAITED_FOR[view.phase],
    )


def prompt(table: Table, pad: Pad) -> Region:
    """For the awaited player."""
    view = pad.view
    context: dict[str, Hashable] = {"code": table.game.code, "version": str(view.version)}
    if view.phase is Phase.DISPROVE:
        context |= {"asker": table.names[view.active], "cards": _cards(table, view, matches(view))}
    else:
        context |= _own_turn(table, pad)
        context["passage"] = "passage" in view.actions and pad.tile(PASSAGES[view.place])
        context["accusation"] = _accusation(pad)
    return region("actions", f"actions/{view.phase}", **context)


def _own_turn(table: Table, pad: Pad) -> dict[str, Hashable]:
    view = pad.view
    room = view.place if is_room(view.place) else None
    if view.phase is Phase.START:
        return {
            "stay": room and "stay" in view.actions and pad.tile(room),
            "newcomer": view.turn <= view.players and view.suspects[view.active],
            "why_not": room and "stay" not in view.actions and MUST_LEAVE,
        }
    if view.phase is Phase.MOVE:
        buttons = (
            fragment("parts/heading", heading=heading, tile=pad.tile(heading.room))
            for heading in board.headings(view)
        )
        return {
            "headings": mark_safe("".join(buttons)),
            "options": board.destination_options(view),
        }
    if view.phase is Phase.SUGGEST:
        return {"room": room} | {
            kind: pad.tiles(kind, KINDS[kind]) for kind in ("suspect", "weapon")
        }
    if not view.suggestions or (latest := view.suggestions[-1]).turn != view.turn:
        return {"room": room}
    names = (*table.names, DUMMY_NAME)
    disprover = None if latest.disprover is None else names[latest.disprover]
    return {
        "suggested": True,
        "disprover": disprover,
        "shown": latest.shown,
        "open_dummy": bool(view.dummy_hand),
    }


def _accusation(pad: Pad) -> SafeString:
    view = pad.view
    last = view.suggestions[-1].cards if view.suggestions else ()
    return fragment(
        "parts/accusation",
        last=" ".join(last),
        solved=pad.sheet.solved is not None,
        **{kind: pad.tiles(kind, cards) for kind, cards in KINDS.items()},
    )


def hand(table: Table, view: SeatView) -> Region:
    return region(
        "hand",
        "regions/hand",
        cards=_cards(table, view, list(in_order(view.hand))),
        dummy=view.dummy_hand,
        case_file=view.case_file if view.phase is not Phase.OVER else None,
    )


def _cards(table: Table, view: SeatView, cards: list[Card]) -> tuple[tuple[Card, str], ...]:
    """Each card with the names of those who have seen it, unless the notepad is Paper."""
    if table.game.notepad == Level.PAPER:
        return tuple((card, "") for card in cards)
    seen, names = seen_by(view), table.names
    return tuple((card, ", ".join(names[seat] for seat in sorted(seen[card]))) for card in cards)
