"""Positions and answers as lines of JSON, for `manage.py deduce`."""

from collections.abc import Iterable
from time import perf_counter
from typing import Annotated
from unicodedata import normalize

import msgspec

from games.engine.cards import CARDS, KINDS, NAMES, Card
from games.engine.state import MAX_PLAYERS, MIN_PLAYERS

from .count import count
from .position import KIND_MASKS, Holder, Position, mask

DEALT = len(CARDS) - len(KINDS)


class _Seat(msgspec.Struct, forbid_unknown_fields=True):
    size: Annotated[int, msgspec.Meta(ge=0, le=DEALT)]
    has: list[str] = []
    lacks: list[str] = []
    one_of: list[Annotated[list[str], msgspec.Meta(min_length=1)]] = []


class _Line(msgspec.Struct, forbid_unknown_fields=True):
    seats: Annotated[list[_Seat], msgspec.Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    not_solution: list[list[str]] = []


def answer(line: str) -> dict[str, object]:
    """The counts for one line. A line that is no position raises a ValueError that says why."""
    began = perf_counter()
    deals, counts, _ = count(parse(line))
    return {"deals": deals, "counts": dict(counts), "ms": round(1000 * (perf_counter() - began), 3)}


def parse(line: str) -> Position:
    try:
        fields = msgspec.json.decode(line, type=dict[str, object])
    except RecursionError:
        raise ValueError("The JSON is nested too deeply.") from None
    if "position" in fields and (stray := fields.keys() & _Line.__struct_fields__):
        raise ValueError(f"`{min(stray)}` belongs inside `position`.")
    parsed = msgspec.convert(fields.get("position", fields), _Line, strict=False)
    if (dealt := sum(seat.size for seat in parsed.seats)) != DEALT:
        raise ValueError(f"The hand sizes add up to {dealt}, but {DEALT} cards are dealt.")
    holders = [
        Holder(seat.size, _mask(seat.has), _mask(seat.lacks), frozenset(map(_mask, seat.one_of)))
        for seat in parsed.seats
    ]
    return Position(tuple(holders), frozenset(map(_accusation, parsed.not_solution)))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKD", text).casefold()))


_SPELLINGS = {_letters(text): card for card in CARDS for text in (card, NAMES[card])}


def _card(text: str) -> Card:
    if card := _SPELLINGS.get(_letters(text)):
        return card
    raise ValueError(f"{text[:40]!r} is not a card. The cards are {', '.join(CARDS)}.")


def _mask(cards: Iterable[str]) -> int:
    return mask(tuple(set(map(_card, cards))))


def _accusation(cards: list[str]) -> int:
    named = _mask(cards)
    if any((named & kind).bit_count() != 1 for kind in KIND_MASKS):
        raise ValueError("Each entry of not_solution needs one suspect, one weapon and one room.")
    return named
