"""The notepad's rows, and the picture tiles that repeat what it says."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from games.deduction.sheet import Cell, Level, Row, Sheet, sheet_for
from games.engine.cards import CARDS, Card
from games.engine.view import SeatView

from .regions import Region, fragment, region

_AUTOMATIC = {"has": "has it", "lacks": "lacks it"}
_OWN = {"y": "yes", "n": "no", "m": "maybe"}


class Tile(NamedTuple):
    card: Card
    state: str  # "mine", "out", "guilty" or "".
    note: str
    own: str  # The player's own verdict on whether it is in the Case File.


@dataclass(frozen=True, slots=True)
class _Evidence:
    """Equal for any two views that give the same sheet."""

    key: Hashable
    view: SeatView = field(compare=False)


def sheet_of(view: SeatView, level: str) -> Sheet:
    """Worked out only when the evidence has changed."""
    known = (view.seat, view.hand, view.dummy_hand, view.hand_sizes)
    return _sheet(_Evidence((known, view.suggestions, view.accusations), view), level)


@lru_cache(maxsize=2048)
def _sheet(evidence: _Evidence, level: str) -> Sheet:
    return sheet_for(evidence.view, Level(level))


class Pad:
    """One seat's automatic marks beside their own."""

    def __init__(self, view: SeatView, level: str, marks: Mapping[str, str]) -> None:
        self.view = view
        self.sheet: Sheet = sheet_of(view, level)
        self.columns = len(view.hand_sizes) + 1
        self.marks = marks
        self.marked = {cell.partition(".")[0] for cell in marks}

    def own_marks(self, card: Card) -> tuple[str, ...]:
        if card not in self.marked:
            return ("",) * self.columns
        return tuple(self.marks.get(f"{card}.{column}", "") for column in range(self.columns))

    def rows(self, cards: Iterable[Card] = CARDS) -> list[Region]:
        return [_row(card, self.sheet.rows[card], self.own_marks(card)) for card in cards]

    def verdict(self) -> Region:
        sheet = self.sheet
        return region("verdict", "regions/verdict", solutions=sheet.solutions, solved=sheet.solved)

    def tile(self, card: Card) -> Tile:
        return _tile(card, self.sheet.rows[card], self.own_marks(card), self.view.seat)

    def tiles(self, kind: str, cards: Iterable[Card]) -> SafeString:
        return mark_safe(
            "".join(fragment("parts/tile", kind=kind, tile=self.tile(card)) for card in cards)
        )


@lru_cache(maxsize=4096)
def _row(card: Card, row: Row, own: tuple[str, ...]) -> Region:
    last = len(row.cells) - 1
    cells = "".join(
        _cell(cell, own[column], row.odds if column == last else "").replace(
            "#", f"{card}.{column}"
        )
        for column, cell in enumerate(row.cells)
    )
    state = "" if row.holder is None else "guilty" if row.holder == last else "out"
    return region(f"pad-{card}", "regions/pad_row", card=card, cells=mark_safe(cells), state=state)


@lru_cache(maxsize=2048)
def _cell(cell: Cell, own: str, odds: str) -> SafeString:
    """A cell's markup is the same anywhere on the pad; "#" stands for its name."""
    verdict, numbers = own.rstrip("1234"), own.lstrip("ynm")
    notes = () if cell.mark == "lacks" else cell.notes
    odds = "" if cell.mark else odds
    facts = (
        _AUTOMATIC.get(cell.mark),
        cell.deduced and "why?",
        odds,
        notes and f"in disproof {' '.join(map(str, notes))}",
        cell.seen and "has seen it",
        own and f"your mark: {_OWN.get(verdict, '')} {numbers}".strip(),
    )
    return fragment(
        "parts/cell",
        cell=cell,
        notes=notes,
        odds=odds,
        verdict=verdict,
        numbers=numbers,
        label=", ".join(map(str, filter(None, facts))) or "blank",
    )


@lru_cache(maxsize=4096)
def _tile(card: Card, row: Row, own: tuple[str, ...], seat: int | None) -> Tile:
    held = any(marks.startswith("y") for marks in own[:-1])
    verdict = own[-1].rstrip("1234") or ("n" if held else "")
    if row.holder == seat:
        return Tile(card, "mine", "Yours", verdict)
    if row.holder == len(row.cells) - 1:
        return Tile(card, "guilty", "Guilty", verdict)
    if row.holder is not None or row.cells[-1].mark == "lacks":
        return Tile(card, "out", "Cleared", verdict)
    return Tile(card, "", row.odds, verdict)
