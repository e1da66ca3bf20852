"""A finished game at the end of one turn, through one seat's eyes or with all cards open."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from games.deduction.sheet import Level, Row, sheet_for
from games.engine.cards import KINDS, SHORT_NAMES, Card, in_order
from games.engine.events import Event, TurnBegan
from games.engine.evolve import history
from games.engine.state import State
from games.engine.view import SeatView, view_for
from games.models import Game
from games.narration import DUMMY_NAME, Line, narrate_log
from games.table import Table

CASE_FILE = "Case File"


class Turn(NamedTuple):
    events: list[Event]
    state: State  # After the last of them.


class Entry(NamedTuple):
    """A card on a perfect notepad."""

    card: Card
    name: str
    standing: str  # "open", "out" or "filed".
    note: str  # Who holds it, or its odds of being in the Case File.
    is_news: bool


class Face(NamedTuple):
    card: Card
    name: str
    role: str  # "shown" or "named" in this turn's suggestion, or "".


class Pile(NamedTuple):
    holder: str
    faces: list[Face]


@dataclass(frozen=True)
class Frame:
    view: SeatView
    lines: list[Line]
    notepad: dict[str, list[Entry]]  # By kind; empty with all cards open.
    piles: list[Pile]  # The cards that lie open to these eyes.


def frame_for(table: Table, turn: int, eyes: int | None) -> Frame:
    """Turn 0 is the deal. `eyes` is a seat, or None for all cards open."""
    turns = _turns(table.game, table.game.ended_at)
    events, state = turns[turn]
    view = view_for(state, eyes)
    holders = (*table.names, DUMMY_NAME)
    # Every card of a turn is shown to the player whose turn it is.
    lines = narrate_log(events, table.names, state.active if eyes is None else eyes)
    if eyes is None:
        witness = view_for(state, state.active)
        opened = replace(witness, revealed_hands=state.hands, case_file=state.case_file)
        return Frame(view, lines, {}, _piles(opened, holders))
    earlier = view_for(turns[max(turn - 1, 0)].state, eyes)
    return Frame(view, lines, _notepad(view, earlier, holders), _piles(view, holders))


@lru_cache(maxsize=16)
def _turns(game: Game, ended_at: datetime | None) -> list[Turn]:
    """Kept, so that a step costs no replay. A game's number alone can be used again."""
    log = game.read_log()
    turns: list[Turn] = []
    for event, state in zip(log, history(log), strict=True):
        earlier = turns.pop().events if turns and not isinstance(event, TurnBegan) else []
        turns.append(Turn([*earlier, event], state))
    return turns


def _piles(view: SeatView, holders: tuple[str, ...]) -> list[Pile]:
    roles: dict[Card | None, str] = {}
    if view.suggestions and (latest := view.suggestions[-1]).turn == view.turn:
        roles = {**dict.fromkeys(latest.cards, "named"), latest.shown: "shown"}

    def pile(holder: str, cards: tuple[Card, ...]) -> Pile:
        faces = [Face(card, SHORT_NAMES[card], roles.get(card, "")) for card in in_order(cards)]
        return Pile(holder, faces)

    piles = [pile(CASE_FILE, view.case_file)] if view.case_file else []
    return piles + list(map(pile, holders, view.revealed_hands))


def _notepad(view: SeatView, earlier: SeatView, holders: tuple[str, ...]) -> dict[str, list[Entry]]:
    rows, old = (sheet_for(each, Level.INSPECTOR).rows for each in (view, earlier))

    def entry(card: Card) -> Entry:
        row, standing = rows[card], _standing(rows[card])
        if standing == "out":
            note = "Ruled out" if row.holder is None else holders[row.holder]
        else:
            note = CASE_FILE if standing == "filed" else row.odds
        is_news = (standing, row.holder) != (_standing(old[card]), old[card].holder)
        return Entry(card, SHORT_NAMES[card], standing, note, is_news)

    return {kind: list(map(entry, cards)) for kind, cards in KINDS.items()}


def _standing(row: Row) -> str:
    return {"has": "filed", "lacks": "out", "": "open"}[row.cells[-1].mark]
