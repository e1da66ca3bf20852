"""Proofs and observations as plain sentences."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from games.engine.cards import CARDS, KINDS, Card, Triple, in_order, phrase, theory

from .chain import Fact, Rule, Step
from .observations import Observation, Seen

MAX_SENTENCES = 10  # Past this, a chain sums up its earliest steps by citing their turns.
_KIND_OF = {card: kind for kind, cards in KINDS.items() for card in cards}


class Narrator:
    """Speaks to one seat. Methods that return clauses leave capitals and full stops to others."""

    def __init__(self, seat: int, names: Sequence[str], hand_sizes: tuple[int, ...]) -> None:
        self.seat, self.sizes = seat, hand_sizes
        self.case_file = len(hand_sizes)
        self.names = ["you" if holder == seat else name for holder, name in enumerate(names)]

    def chain(self, goal: Fact) -> list[str]:
        """The proof of `goal`, in as much detail as stays short."""
        clauses = self._chain(goal, depth=1)
        for depth in range(2, len(goal.step.proof)):
            if len(longer := self._chain(goal, depth)) > MAX_SENTENCES:
                break
            clauses = longer
        return _sentences(clauses)

    def forced(self, card: Card, column: int, has: bool, seen: Sequence[Observation]) -> list[str]:
        """A list of observations that settle a cell only when they are taken together."""
        ending = f"in every deal that fits them all, {self._state([card], column, has)}"
        return _sentences(["this takes several clues at once", *self._observed(seen), ending])

    def _chain(self, goal: Fact, depth: int) -> list[str]:
        told, level = {goal.step}, {goal.step}
        for _ in range(depth - 1):
            level = {fact.step for step in level for fact in step.premises}
            told |= level
        used: dict[Step, set[Card]] = {}  # The cards that each step is needed for, premises first.

        def gather(fact: Fact) -> None:
            if fact.step in told and fact.step not in used:
                for premise in fact.step.premises:
                    gather(premise)
            used.setdefault(fact.step, set()).add(fact.card)

        gather(goal)
        clauses = self._reasons([goal], told) if goal.step.rule is Rule.SEEN else []
        previous = None
        for step, cards in used.items():
            if step in told and step.rule is not Rule.SEEN:
                # What the sentence before has just concluded need not be said again.
                premises = [fact for fact in step.premises if fact.step is not previous]
                clauses += self._step(step, cards, self._reasons(premises, told))
                previous = step
        if goal.column != goal.step.column:
            clauses.append(f"that means {self._state([goal.card], goal.column, has=False)}")
        elif goal.step.cited and goal.step.cited[0].kind is Seen.PASSED:
            clauses.append(f"so {self._state([goal.card], goal.column, has=False)}")
        return clauses

    def _step(self, step: Step, cards: set[Card], reasons: list[str]) -> list[str]:
        cited = self._observed(step.cited)
        has = step.rule in (Rule.LAST_NAMED, Rule.LAST_PLACE, Rule.LAST_OF_KIND, Rule.LAST_CARDS)
        ending = self._state(cards, step.column, has)
        kind = _KIND_OF[min(cards)]
        match step.rule:
            case Rule.LAST_PLACE if step.column == self.case_file:
                return [*reasons, f"nobody holds {_cards(cards)}, so it is in the Case File"]
            case Rule.LAST_PLACE:
                return [*reasons, f"it can be nowhere else, so {ending}"]
            case Rule.LAST_OF_KIND:
                return [*reasons, f"only one {kind} is left, so {ending}"]
            case Rule.LAST_CARDS:
                size, name = self.sizes[step.column], self.names[step.column]
                left = f"{name} holds {size} cards and only {size} are left to choose from"
                return [*reasons, f"{left}, so {ending}"]
            case Rule.FULL_HAND:
                size, name = self.sizes[step.column], self.names[step.column]
                full = f"that makes {size} different cards, and {name} holds only {size}"
                return [*cited, *reasons, f"{full}, so {ending}"]
            case Rule.ONE_OF_KIND:
                return [*reasons, f"the Case File holds only one {kind}, so {ending}"]
            case Rule.PAIR:
                return [*cited, *reasons, self._pair(step), f"that uses up both, so {ending}"]
        return [*cited, *reasons, f"so {ending}"]

    def _pair(self, step: Step) -> str:
        first = step.cited[0]
        ruled_out = {fact.card for fact in step.premises if fact.column == first.holder}
        owners = [self.names[each.holder] for each in step.cited]
        either = _cards(set(first.cards) - ruled_out, "or")
        return f"that leaves {_join(owners)} each needing {either}"

    def _reasons(self, facts: Iterable[Fact], told: set[Step]) -> list[str]:
        """What each fact rests on: a card that is elsewhere is told by where it is."""
        seen: dict[Observation, set[Card]] = defaultdict(set)
        stated: dict[tuple[int, bool, str], set[Card]] = defaultdict(set)
        for card, column, has, step in facts:
            has = has or column != step.column
            if step.rule is not Rule.SEEN:
                stated[step.column, has, "" if step in told else _turns(step)].add(card)
            elif step.cited[0].kind is Seen.HELD and not has:
                stated[column, False, ""].add(card)
            else:
                seen[step.cited[0]].add(card)
        clauses = self._observed(each._replace(cards=in_order(seen[each])) for each in seen)
        clauses += [
            self._state(cards, column, has) + turns
            for (column, has, turns), cards in stated.items()
        ]
        if len(clauses) == 2 and not any(" and " in clause for clause in clauses):
            return [", and ".join(clauses)]
        return clauses

    def _observed(self, seen: Iterable[Observation]) -> list[str]:
        """A clause for each observation, but one for a holder's shown cards, or their passes."""
        held, others = [], []
        shown: dict[int, list[str]] = defaultdict(list)
        passed: dict[int, list[str]] = defaultdict(list)
        for kind, holder, cards, turn in sorted(seen, key=lambda each: each.turn):
            name = self.names[holder]
            if kind is Seen.HELD:
                face_up = "" if holder == self.seat else " face up"
                held.append(self._state(cards, holder, has=True) + face_up)
            elif kind is Seen.SHOWN:
                shown[holder].append(f"{_cards(cards)} on turn {turn}")
            elif kind is Seen.PASSED:
                passed[holder].append(f"on {_cards(cards)} on turn {turn}")
            elif kind is Seen.DISPROVED:
                others.append(f"on turn {turn}, {name} showed someone {_cards(cards, 'or')}")
            else:
                others.append(f"on turn {turn}, {name} wrongly accused {theory(Triple(*cards))}")
        passers: dict[str, list[str]] = defaultdict(list)
        for holder, passes in passed.items():
            passers[_join(passes, comma=True)].append(self.names[holder])
        return [
            *held,
            *(f"{self.names[at]} showed you {_join(cards)}" for at, cards in shown.items()),
            *(f"{_join(names)} passed {passes}" for passes, names in passers.items()),
            *others,
        ]

    def _state(self, cards: Iterable[Card], column: int, has: bool) -> str:
        cards = list(cards)
        if column == self.case_file:
            verb = ("is" if len(cards) == 1 else "are") + ("" if has else " not")
            return f"{_cards(cards)} {verb} in the Case File"
        verbs = ("do not hold", "hold") if column == self.seat else ("does not have", "has")
        return f"{self.names[column]} {verbs[has]} {_cards(cards, 'and' if has else 'or')}"


def _turns(step: Step) -> str:
    turns = [str(turn) for turn in sorted({each.turn for each in step.evidence()} - {0})]
    return f" (worked out from turn{'s' * (len(turns) > 1)} {_join(turns)})" if turns else ""


def _cards(cards: Iterable[Card], word: str = "and") -> str:
    return _join([phrase(card) for card in sorted(cards, key=CARDS.index)], word)


def _join(items: Sequence[str], word: str = "and", comma: bool = False) -> str:
    *most, last = items
    return f"{', '.join(most)}{',' * comma} {word} {last}" if most else last


def _sentences(clauses: Iterable[str]) -> list[str]:
    return [f"{clause[0].upper()}{clause[1:]}." for clause in clauses]
