"""When to accuse without being certain."""

from collections.abc import Iterable

import numpy as np

from games.deduction.position import cards_in
from games.engine.commands import Accuse

from .belief import Belief
from .masks import Floats

_PROGRESS = 0.9  # The chance that another turn would put a wrong guess right.
_UNFORESEEN = 0.005  # The risk in any wait, even with no rival left.


def gamble(belief: Belief, threats: Iterable[Floats]) -> Accuse | None:
    """The likeliest Case File, if naming it now wins more often than waiting for another turn.

    Each of `threats` is a rival's chance, by deal, to win before that turn comes.
    """
    files, file_of_deal = np.unique(belief.piles[-1], return_inverse=True)
    now = np.bincount(file_of_deal, belief.weights)
    surviving = belief.weights * (1 - _UNFORESEEN)
    for threat in threats:
        surviving *= 1 - threat
    later = np.bincount(file_of_deal, surviving)
    if now.max() > later.max() + _PROGRESS * (later.sum() - later.max()):
        return Accuse(*cards_in(int(files[now.argmax()])))
    return None
