"""What a review found out about each seat. Stored by field name, and never with anyone's name."""

from dataclasses import dataclass, field

from games.engine.cards import KINDS, Card, Triple


@dataclass(frozen=True)
class Proof:
    """When a card of the Case File first became certain, and why."""

    card: Card
    turn: int
    sentences: tuple[str, ...]  # "{2}" stands for the name of seat 2.


@dataclass(frozen=True)
class Question:
    """A suggestion, with the solutions that its maker had left before and after the answer."""

    turn: int
    cards: Triple
    before: int
    after: int
    deals_kept: float  # The share of the possible deals that survived the answer.

    @property
    def waste(self) -> tuple[float, float]:
        """Lower is more informative. Learning who holds what only breaks a tie."""
        return self.after / self.before, self.deals_kept


@dataclass(frozen=True)
class Gamble:
    """An accusation, against what its maker could have known."""

    turn: int
    cards: Triple
    correct: bool
    solutions: int
    deals: int
    winning_deals: int
    best_deals: int  # Those of the likeliest solution.


@dataclass
class Findings:
    left: list[int] = field(default_factory=list)  # Solutions after the deal and after each turn.
    proofs: list[Proof] = field(default_factory=list)
    chance_on: int | None = None  # The first turn on which they could have accused, certain.
    ghost_on: int | None = None
    best: Question | None = None
    worst: Question | None = None
    gamble: Gamble | None = None

    @property
    def certain_on(self) -> int | None:
        return self.proofs[-1].turn if len(self.proofs) == len(KINDS) else None
