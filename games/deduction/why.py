"""Why a cell of the notepad is certain."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.engine.cards import Card
from games.engine.view import SeatView

from .chain import prove
from .observations import Observation, Seen, observations, position_from
from .position import BIT, Position
from .search import find_deal
from .wording import Narrator


class Explanation(NamedTuple):
    has: bool
    sentences: tuple[str, ...]  # Plain text, names included: escape it for a page.
    observations: tuple[Observation, ...]  # With the viewer's own hand, these force the cell.
    is_chain: bool  # Otherwise the observations are a set from which none can be spared.


def explain(view: SeatView, card: Card, column: int, names: Sequence[str]) -> Explanation | None:
    """The reason for a cell, or None if it is not certain. `names` has one for each holder."""
    sizes = view.hand_sizes
    if view.seat is None or card not in BIT or not 0 <= column <= len(sizes):
        return None
    hand, *seen = observations(view)
    narrator = Narrator(view.seat, names, sizes)
    if fact := prove(sizes, [hand, *seen]).get((card, column)):
        cited = [each for each in fact.step.evidence() if each != hand]
        return Explanation(fact.has, tuple(narrator.chain(fact)), tuple(cited), is_chain=True)

    if not (deal := find_deal(position_from(sizes, [hand, *seen]))):
        return None
    has = bool(deal[column] & BIT[card])

    def forces(evidence: list[Observation]) -> bool:
        position = position_from(sizes, [hand, *evidence])
        return not find_deal(_supposing(position, card, column, not has))

    if not forces(seen):
        return None
    # Dropping the hardest to follow first leaves the plainest.
    needed = _minimal(sorted(seen, key=lambda each: each.kind is not Seen.DISPROVED), forces)
    cited = sorted(needed, key=lambda each: each.turn)
    sentences = narrator.forced(card, column, has, [hand, *_trimmed(cited, forces)])
    return Explanation(has, tuple(sentences), tuple(cited), is_chain=False)


Forces = Callable[[list[Observation]], bool]


def _minimal(seen: list[Observation], forces: Forces) -> list[Observation]:
    for each in seen:
        if forces(rest := [other for other in seen if other != each]):
            seen = rest
    return seen


def _trimmed(seen: list[Observation], forces: Forces) -> list[Observation]:
    """The same observations, with each pass cut down to the cards that matter."""
    seen = seen.copy()
    for at, each in enumerate(seen):
        for card in each.cards if each.kind is Seen.PASSED else ():
            less = each._replace(cards=tuple(other for other in seen[at].cards if other != card))
            if less.cards and forces([*seen[:at], less, *seen[at + 1 :]]):
                seen[at] = less
    return seen


def _supposing(position: Position, card: Card, column: int, has: bool) -> Position:
    bit = BIT[card]
    if column < len(position.holders):
        return position.supposing(column, has=bit) if has else position.supposing(column, lacks=bit)
    if not has:
        return position._replace(not_solution=position.not_solution | {bit})
    for holder in range(column):
        position = position.supposing(holder, lacks=bit)
    return position
