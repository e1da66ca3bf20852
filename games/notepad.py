"""A player's own marks and notes. What takes a Table runs inside `table.changing`."""

from games.engine.cards import CARDS
from games.engine.commands import Refusal
from games.models import Notepad, Seat
from games.table import Table

VERDICTS = ("y", "n", "m")  # Yes, no, maybe: a cell holds one at most.
NUMBERS = ("1", "2", "3", "4")
UNDO_DEPTH = 50


def notepad_of(seat: Seat) -> Notepad:
    try:
        return seat.notepad
    except Notepad.DoesNotExist:
        return Notepad(seat=seat)


def read_cell(table: Table, cell: str) -> tuple[str, int]:
    """The card and column of a cell's name, such as "plum.2"."""
    card, _, column = cell.partition(".")
    if card not in CARDS or column not in map(str, range(len(table.state.hands) + 1)):
        raise Refusal("The notepad has no such cell.")
    return card, int(column)


def mark(table: Table, seat: Seat, cell: str, symbol: str) -> None:
    """Write `symbol` in a cell, or rub it out if it is there."""
    read_cell(table, cell)
    pad = notepad_of(seat)
    old = pad.marks.get(cell, "")
    if symbol in old:
        new = set(old) - {symbol}
    else:
        new = {*old, symbol} if symbol in NUMBERS else set(old) - set(VERDICTS) | {symbol}
    pad.undo = [*pad.undo, [cell, old]][-UNDO_DEPTH:]
    _write(pad, cell, "".join(s for s in (*VERDICTS, *NUMBERS) if s in new))


def undo(seat: Seat) -> None:
    pad = notepad_of(seat)
    if not pad.undo:
        raise Refusal("There is no mark to undo.")
    _write(pad, *pad.undo.pop())


def write_notes(seat: Seat, text: str) -> None:
    pad = notepad_of(seat)
    pad.text = text
    pad.save()


def _write(pad: Notepad, cell: str, symbols: str) -> None:
    pad.marks = {name: held for name, held in {**pad.marks, cell: symbols}.items() if held}
    pad.save()
