import pytest

from tests.chaos.ledger import ACCEPTED, REFUSED, Attempt, Choice, audit

HALL, STUDY = (Choice("plum", "move", (room,)) for room in ("hall", "study"))


def violations(answers, log):
    attempts = [Attempt("BCDFGH", 7, choice, status, 0, 0) for choice, status in answers]
    return list(audit(attempts, {("BCDFGH", version): kept for version, kept in log.items()}))


@pytest.mark.parametrize(
    ("answers", "log"),
    [
        ([(HALL, ACCEPTED), (STUDY, REFUSED)], {7: HALL}),
        ([(HALL, None), (STUDY, REFUSED)], {7: HALL}),
        ([(HALL, 500), (STUDY, ACCEPTED)], {7: STUDY}),
        ([(HALL, None)], {}),
    ],
)
def test_a_move_without_an_answer_may_or_may_not_be_in_the_log(answers, log):
    assert violations(answers, log) == []


@pytest.mark.parametrize(
    ("answers", "log", "complaint"),
    [
        ([(HALL, ACCEPTED)], {}, "was acknowledged"),
        ([(HALL, ACCEPTED), (STUDY, None)], {7: STUDY}, "was acknowledged"),
        ([(HALL, ACCEPTED), (HALL, ACCEPTED)], {7: HALL}, "all acknowledged"),
        ([(HALL, ACCEPTED)], {7: HALL, 8: HALL}, "not sent then"),
        ([(HALL, REFUSED)], {7: HALL}, "was refused"),
    ],
)
def test_a_lost_or_doubled_move_is_a_violation(answers, log, complaint):
    (found,) = violations(answers, log)
    assert complaint in found
