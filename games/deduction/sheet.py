"""The automatic marks on a seat's notepad, at the level of help that the table has chosen."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache
from itertools import repeat
from typing import Literal, NamedTuple

from games.engine.cards import CARDS, Card, Triple
from games.engine.state import DUMMY
from games.engine.view import SeatView

from .count import count
from .position import position_for

MAX_NOTES = 4  # As many as a cell has room for.


class Level(StrEnum):
    PAPER = "paper"
    CLERK = "clerk"
    INSPECTOR = "inspector"


class Cell(NamedTuple):
    mark: Literal["", "has", "lacks"] = ""
    deduced: bool = False  # Proved rather than seen.
    notes: tuple[int, ...] = ()  # The holder's unseen disproofs that name this card, from 1.
    seen: bool = False  # The viewer has shown this card to the holder.


class Row(NamedTuple):
    cells: tuple[Cell, ...]  # One for each holder, then the Case File.
    odds: str  # That the card is in the Case File.
    holder: int | None


class Sheet(NamedTuple):
    rows: Mapping[Card, Row]
    solutions: int | None = None
    solved: Triple | None = None


# A set of cells is one integer, with a byte for each card and in it a bit for each column.
_FIRST_CELL = {card: 1 << 8 * place for place, card in enumerate(CARDS)}
_FIRST_COLUMN = sum(_FIRST_CELL.values())
_Notes = tuple[tuple[int, int], ...]  # One row's notes: column and number, newest first.


def sheet_for(view: SeatView, level: Level) -> Sheet:
    columns = len(view.hand_sizes) + 1
    has = lacks = seen = 0
    for holder, hand in ((view.seat, view.hand), (DUMMY, view.dummy_hand)):
        if holder is not None and hand:
            has |= _cells(hand) << holder
            lacks |= _FIRST_COLUMN << holder
    if level == Level.PAPER or view.seat is None:
        return Sheet(_rows(columns, has))

    unseen: list[dict[Triple, None]] = [{} for _ in view.hand_sizes]  # A repeat keeps its number.
    for _, suggester, cards, passed, disprover, shown in view.suggestions:
        for holder in passed:
            lacks |= _cells(cards) << holder
        if disprover is None:
            continue
        if shown and disprover == view.seat:
            seen |= _FIRST_CELL[shown] << suggester
        elif shown:
            has |= _FIRST_CELL[shown] << disprover
        elif view.seat not in (suggester, disprover):
            unseen[disprover][cards] = None
    for holder in range(columns):
        lacks |= (has >> holder & _FIRST_COLUMN) * ((1 << columns) - 1)
    lacks &= ~has
    if level == Level.CLERK:
        return Sheet(_rows(columns, has, lacks, seen, notes=_notes(unseen, lacks)))

    deals, counts, solutions = count(position_for(view))
    witnessed = has | lacks
    for card, by_column in counts.items():
        for column, number in enumerate(by_column):
            if number == deals:
                has |= _FIRST_CELL[card] << column
            elif not number:
                lacks |= _FIRST_CELL[card] << column
    odds = [percent(counts[card][-1], deals) for card in CARDS]
    notes = _notes(unseen, lacks, settled=has)
    rows = _rows(columns, has, lacks, seen, (has | lacks) & ~witnessed, notes, odds)
    return Sheet(rows, len(solutions), next(iter(solutions)) if len(solutions) == 1 else None)


def percent(part: int, whole: int) -> str:
    """The nearest percentage, but 0% and 100% only for what is certain."""
    if 0 < 100 * part < whole:
        return "<1%"
    if 0 < 100 * (whole - part) < whole:
        return ">99%"
    return f"{(200 * part + whole) // (2 * whole)}%"


@lru_cache(maxsize=2048)
def _cells(cards: tuple[Card, ...]) -> int:
    return sum(_FIRST_CELL[card] for card in cards)


def _notes(unseen: list[dict[Triple, None]], lacks: int, settled: int = 0) -> Iterable[_Notes]:
    """Number each holder's disproofs, leaving out those that a card in `settled` accounts for.

    When a cell overflows, an older note goes from all of its cells: what was left of it would
    claim more than is known. A cell that is crossed off can do without it.
    """
    notes: dict[Card, _Notes] = dict.fromkeys(CARDS, ())
    for holder, disproofs in enumerate(unseen):
        written: dict[Card, int] = {}
        full = 0
        number = len(disproofs) + 1
        for cards in reversed(disproofs):
            number -= 1
            if _cells(cards) << holder & (settled | full & ~lacks):
                continue
            for card in cards:
                if (taken := written.get(card, 0) + 1) <= MAX_NOTES:
                    written[card] = taken
                    notes[card] += ((holder, number),)
                    if taken == MAX_NOTES:
                        full |= _FIRST_CELL[card] << holder
    return notes.values()


def _rows(
    columns: int,
    has: int,
    lacks: int = 0,
    seen: int = 0,
    deduced: int = 0,
    notes: Iterable[_Notes] = ((),) * len(CARDS),
    odds: Iterable[str] = ("",) * len(CARDS),
) -> dict[Card, Row]:
    by_card = [cells.to_bytes(len(CARDS), "little") for cells in (has, lacks, seen, deduced)]
    return dict(zip(CARDS, map(_row, repeat(columns), notes, odds, *by_card), strict=True))


@lru_cache(maxsize=8192)
def _row(
    columns: int, notes: _Notes, odds: str, has: int, lacks: int, seen: int, deduced: int
) -> Row:
    numbers: list[tuple[int, ...]] = [()] * columns
    for column, number in notes:
        numbers[column] = (number, *numbers[column])
    cells = [
        _cell(has >> at & 1, lacks >> at & 1, deduced >> at & 1, numbers[at], seen >> at & 1)
        for at in range(columns)
    ]
    return Row(tuple(cells), odds, has.bit_length() - 1 if has else None)


@lru_cache(maxsize=2048)
def _cell(has: int, lacks: int, deduced: int, notes: tuple[int, ...], seen: int) -> Cell:
    return Cell("has" if has else "lacks" if lacks else "", bool(deduced), notes, bool(seen))
