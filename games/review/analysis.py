"""Going through a finished game's log with a perfect notepad for every seat."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from games.deduction.count import solutions
from games.deduction.position import position_for
from games.deduction.why import explain
from games.engine import events as e
from games.engine.cards import Triple
from games.engine.evolve import history
from games.engine.legality import obstacle
from games.engine.state import State
from games.engine.view import SeatView, view_for

from .findings import Findings, Gamble, Proof, Question

_ANSWERS = (e.Showed, e.NobodyDisproved)
# A game can end in the middle of a disproof, whose passes are then its last evidence.
_EVIDENCE = (e.Dealt, *_ANSWERS, e.Accused, e.GameEnded)


def analyse(log: Sequence[e.Event]) -> list[Findings]:
    """The findings of each seat."""
    detectives: list[_Detective] = []
    for event, state in zip(log, history(log), strict=True):
        detectives = detectives or [_Detective(seat) for seat in range(state.players)]
        for detective in detectives:
            detective.witness(event, state)
    return [detective.findings for detective in detectives]


class _Detective:
    """Sits in one seat, sees only what it saw, and misses nothing."""

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.findings = Findings()
        self.possible: Mapping[Triple, int] = {}  # Each solution, and the deals that give it.
        self.questions: list[Question] = []

    def witness(self, event: e.Event, state: State) -> None:
        """`state` includes `event`."""
        findings = self.findings
        if isinstance(event, e.Accused) and event.seat == self.seat:
            findings.gamble = self._gamble(event, state.turn)
        if isinstance(event, _EVIDENCE) and len(self.possible) != 1:
            before = self.possible
            self._deduce(view_for(state, self.seat))
            if isinstance(event, _ANSWERS) and state.active == self.seat:
                self._weigh_suggestion(state, before)
        if isinstance(event, e.TurnBegan | e.GameEnded):
            findings.left.append(len(self.possible))
        if findings.ghost_on is None and self.seat in state.ghosts:
            findings.ghost_on = state.turn
        certain = len(self.possible) == 1
        if certain and findings.chance_on is None and not obstacle(state, self.seat, "accuse"):
            findings.chance_on = state.turn

    def _deduce(self, view: SeatView) -> None:
        self.possible = solutions(position_for(view))
        proofs = self.findings.proofs
        names = [*(f"{{{seat}}}" for seat in range(view.players)), "the dummy"]
        case_file = len(view.hand_sizes)
        for card, *rivals in map(set, zip(*self.possible, strict=True)):
            is_new = not rivals and all(proof.card != card for proof in proofs)
            if is_new and (why := explain(view, card, case_file, names[:case_file])):
                proofs.append(Proof(card, view.turn, why.sentences))

    def _weigh_suggestion(self, state: State, before: Mapping[Triple, int]) -> None:
        cards, after = state.suggestions[-1].cards, self.possible
        kept = sum(after.values()) / sum(before.values())
        self.questions.append(Question(state.turn, cards, len(before), len(after), kept))
        best, *others = sorted(self.questions, key=attrgetter("waste"))
        self.findings.best, self.findings.worst = best, others[-1] if others else None

    def _gamble(self, accused: e.Accused, turn: int) -> Gamble:
        return Gamble(
            turn=turn,
            cards=accused.cards,
            correct=accused.correct,
            solutions=len(self.possible),
            deals=sum(self.possible.values()),
            winning_deals=self.possible.get(accused.cards, 0),
            best_deals=max(self.possible.values()),
        )
