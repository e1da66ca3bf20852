"""Short proofs of notepad cells, from the steps that a person would take with a pencil."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from games.engine.cards import CARDS, KINDS, Card

from .observations import Observation, Seen

_MOST_DISPROOFS = 3  # That one step may use to fill a hand.
_STEP_COST = 3  # A step of reasoning is as hard to follow as this many observations.


class Rule(Enum):
    SEEN = auto()
    LAST_NAMED = auto()  # They disproved, and lack the other two cards.
    LAST_PLACE = auto()  # Every other column lacks the card.
    LAST_OF_KIND = auto()  # The Case File lacks every other card of the kind.
    LAST_CARDS = auto()  # A hand lacks all but as many cards as it holds.
    FULL_HAND = auto()  # Known cards and unrelated disproofs account for a whole hand.
    ONE_OF_KIND = auto()  # The Case File has another card of the kind.
    ACCUSED = auto()  # The Case File has the other two cards of a wrong accusation.
    PAIR = auto()  # Two other holders each have one of the same two cards.


class Step:
    """An observation, or one piece of reasoning about `column`."""

    def __init__(
        self,
        rule: Rule,
        column: int,
        premises: Iterable["Fact"] = (),
        cited: Iterable[Observation] = (),
    ) -> None:
        self.rule, self.column = rule, column
        self.premises, self.cited = tuple(premises), tuple(cited)
        self.proof: frozenset[Step] = frozenset([self]).union(
            *[fact.step.proof for fact in self.premises]
        )
        self.own_cost: int = len(self.cited) + (0 if rule is Rule.SEEN else _STEP_COST)
        self.cost: int = sum([step.own_cost for step in self.proof])

    def evidence(self) -> list[Observation]:
        """Every observation that the step rests on, in the order of play."""
        cited = {each for step in self.proof for each in step.cited}
        return sorted(cited, key=lambda each: (each.turn, each))


class Fact(NamedTuple):
    card: Card
    column: int
    has: bool
    step: Step


def prove(hand_sizes: tuple[int, ...], seen: Sequence[Observation]) -> dict[tuple[Card, int], Fact]:
    """Every cell that the rules settle, each with the shortest proof found."""
    pad = _Pad(hand_sizes, seen)
    while pad.improved:
        pad.improved = False
        pad.apply_rules()
    return pad.facts


class _Choice(NamedTuple):
    """A column has at least one of `left`, as it lacks the other cards that were named."""

    column: int
    left: frozenset[Card]
    ruled_out: list[Fact]
    cited: tuple[Observation, ...]


class _Pad:
    def __init__(self, hand_sizes: tuple[int, ...], seen: Sequence[Observation]) -> None:
        self.sizes = hand_sizes
        self.case_file = len(hand_sizes)
        self.columns = range(self.case_file + 1)
        self.facts: dict[tuple[Card, int], Fact] = {}
        self.improved = True
        self.disproofs = [each for each in seen if each.kind is Seen.DISPROVED]
        self.accusations = [each for each in seen if each.kind is Seen.ACCUSED]
        for each in seen:
            step = Step(Rule.SEEN, each.holder, cited=[each])
            if each.kind in (Seen.HELD, Seen.SHOWN):
                self.tick(each.cards, step)
            if each.kind is Seen.HELD:
                self.cross(set(CARDS) - set(each.cards), step)
            if each.kind is Seen.PASSED:
                self.cross(each.cards, step)

    def note(self, card: Card, column: int, has: bool, step: Step) -> None:
        known = self.facts.get((card, column))
        if not known or step.cost < known.step.cost:
            self.facts[card, column] = Fact(card, column, has, step)
            self.improved = True

    def tick(self, cards: Iterable[Card], step: Step) -> None:
        for card in cards:
            for column in self.columns:
                self.note(card, column, column == step.column, step)

    def cross(self, cards: Iterable[Card], step: Step) -> None:
        for card in cards:
            self.note(card, step.column, False, step)

    def known(self, cards: Iterable[Card], column: int, has: bool) -> list[Fact]:
        facts = [self.facts.get((card, column)) for card in cards]
        return [fact for fact in facts if fact and fact.has == has]

    def choice(self, cards: Sequence[Card], column: int, *cited: Observation) -> _Choice:
        ruled_out = self.known(cards, column, has=False)
        left = frozenset(cards).difference([fact.card for fact in ruled_out])
        return _Choice(column, left, ruled_out, cited)

    def apply_rules(self) -> None:
        choices = [self.choice(each.cards, each.holder, each) for each in self.disproofs]
        choices += [self.choice(kind, self.case_file) for kind in KINDS.values()]
        for column, left, ruled_out, cited in choices:
            if len(left) == 1:
                rule = Rule.LAST_NAMED if cited else Rule.LAST_OF_KIND
                self.tick(left, Step(rule, column, ruled_out, cited))
        self.last_places()
        self.rule_out_case_files()
        for holder in range(self.case_file):
            self.fill_hand(holder, [choice for choice in choices if choice.column == holder])
        self.pairs([choice for choice in choices if choice.cited and len(choice.left) == 2])

    def last_places(self) -> None:
        for card in CARDS:
            lacks = {at: fact for at in self.columns for fact in self.known([card], at, has=False)}
            if len(lacks) == self.case_file:
                (column,) = set(self.columns) - set(lacks)
                self.tick([card], Step(Rule.LAST_PLACE, column, lacks.values()))

    def rule_out_case_files(self) -> None:
        for kind in KINDS.values():
            for filed in self.known(kind, self.case_file, has=True):
                step = Step(Rule.ONE_OF_KIND, self.case_file, [filed])
                self.cross(set(kind) - {filed.card}, step)
        for wrong in self.accusations:
            if len(right := self.known(wrong.cards, self.case_file, has=True)) == 2:
                step = Step(Rule.ACCUSED, self.case_file, right, [wrong])
                self.cross(set(wrong.cards) - {fact.card for fact in right}, step)

    def fill_hand(self, holder: int, choices: list[_Choice]) -> None:
        hand = self.choice(CARDS, holder)
        if len(hand.left) == self.sizes[holder]:
            self.tick(hand.left, Step(Rule.LAST_CARDS, holder, hand.ruled_out))
        held = self.known(CARDS, holder, has=True)
        unknown = self.sizes[holder] - len(held)
        if unknown > _MOST_DISPROOFS:
            return
        cards = {fact.card for fact in held}
        unmet = {choice.left: choice for choice in reversed(choices) if not choice.left & cards}
        for chosen in _disjoint(list(unmet.values()), unknown):
            cited = [each for choice in chosen for each in choice.cited]
            named = Counter(card for each in cited for card in each.cards)
            overlap = self.known([card for card in named if named[card] > 1], holder, has=False)
            step = Step(Rule.FULL_HAND, holder, held + overlap, cited)
            self.cross(set(CARDS) - cards - set(named), step)

    def pairs(self, choices: list[_Choice]) -> None:
        for one, other in combinations(choices, 2):
            if one.left == other.left and one.column != other.column:
                premises, cited = one.ruled_out + other.ruled_out, one.cited + other.cited
                for column in set(self.columns) - {one.column, other.column}:
                    self.cross(one.left, Step(Rule.PAIR, column, premises, cited))


def _disjoint(choices: list[_Choice], number: int) -> Iterator[tuple[_Choice, ...]]:
    for chosen in combinations(choices, number):
        cards = [card for choice in chosen for card in choice.left]
        if len(cards) == len(set(cards)):
            yield chosen
