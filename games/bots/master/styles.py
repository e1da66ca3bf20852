"""Ways of playing. A rival is taken to have one of them, and their play shows which."""

import numpy as np

from .masks import Floats


def _by_style(frank: float, bluffing: float, casual: float, erratic: float) -> Floats:
    return np.array([frank, bluffing, casual, erratic], np.float32)[:, None]


# How often each style...
BLUFFS = _by_style(0, 0.4, 0, 0.2)  # names a card of its own in place of a target,
SLIPS = _by_style(0.01, 0.01, 0.15, 0.6)  # names any card at all,
ROLLS_ANYWAY = _by_style(0, 0, 0.8, 0.4)  # rolls where staying or a passage would serve better,
STRAYS = _by_style(0.03, 0.03, 0.15, 0.6)  # goes anywhere at all,
DITHERS = _by_style(0.02, 0.02, 0.6, 0.6)  # and plays on when it could be certain.
PACE = _by_style(1, 0.9, 0.4, 0.4)  # Its chance to win on a turn, against a logician's.

# People at one table tend to play alike. These are the styles' shares at three sorts of table.
_TABLES = np.array([[0.9, 0.03, 0.05, 0.02], [0.08, 0.85, 0.04, 0.03], [0.2, 0.15, 0.4, 0.25]])
_TABLE_ODDS = np.array([0.4, 0.2, 0.4])


def weigh(by_style: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Bayes' rule, from the likelihood of the play by seat, style and deal.

    Returns the deals' new weights, and the probability of each style by seat.
    """
    by_table = _TABLES @ by_style
    joint = _TABLE_ODDS[:, None] * by_table.prod(axis=0) * weights
    joint /= joint.sum()
    styles = ((joint / by_table) @ by_style.transpose(0, 2, 1) * _TABLES).sum(axis=1)
    return joint.sum(axis=0), styles
