"""What the players sent and were told, checked against what the logs hold."""

from collections import defaultdict
from typing import NamedTuple

ACCEPTED, REFUSED = 204, 409


class Choice(NamedTuple):
    suspect: str  # Whose it is.
    action: str
    details: tuple[str, ...]


class Attempt(NamedTuple):
    code: str
    version: int
    choice: Choice
    status: int | None  # None if no answer came.
    sent: float
    answered: float

    @property
    def may_have_happened(self):
        return self.status is None or self.status == ACCEPTED or self.status >= 500


def audit(attempts, logged):
    """Violations. `logged` has people's choices, by game code and the version they were made at."""
    by_moment = defaultdict(list)
    for attempt in attempts:
        by_moment[attempt.code, attempt.version].append(attempt)
    for moment in sorted(by_moment.keys() | logged.keys()):
        where, tries = "Game {}, version {}".format(*moment), by_moment[moment]
        accepted = [attempt.choice for attempt in tries if attempt.status == ACCEPTED]
        possible = [attempt.choice for attempt in tries if attempt.may_have_happened]
        kept = logged.get(moment)
        if len(accepted) > 1:
            yield f"{where}: {len(accepted)} conflicting moves were all acknowledged."
        elif accepted and kept != accepted[0]:
            yield f"{where}: {accepted[0]} was acknowledged, but the log has {kept}."
        elif kept and kept not in possible:
            yield f"{where}: the log has {kept}, which was refused or not sent then."
