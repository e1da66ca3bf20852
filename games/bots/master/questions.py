"""What each possible suggestion would tell about the Case File. No board is involved."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from games.engine.cards import CARDS, KINDS

from .belief import Belief
from .deals import thin
from .masks import Floats, Indices

_DEALS = 600
_FAVOURITES = 48  # Less likely Case Files are not told apart.
_CURIOSITY = 0.04  # The worth of a bit about the deal at large, which pays on later turns.
_SHAPE = tuple(len(cards) for cards in KINDS.values())
_CARDS = np.arange(len(CARDS), dtype=np.int32)[:, None]
_KINDS = np.repeat(np.arange(len(KINDS)), _SHAPE)[:, None]


def insight(belief: Belief, seat: int, asked: Sequence[int]) -> Floats:
    """By suspect, weapon and room: how much nearer the answer is expected to bring the truth."""
    rng = np.random.default_rng(0)
    kept, weights = thin(belief.weights, _DEALS, rng)
    answers = _answers(belief, kept, seat, asked, rng)
    _, files = np.unique(belief.piles[-1, kept], return_inverse=True)
    ranks = np.argsort(np.argsort(-np.bincount(files, weights)))
    files = np.minimum(ranks, _FAVOURITES)[files]
    shape = (len(answers), len(asked) * len(KINDS) + 1, files.max() + 1)
    cells = (np.arange(shape[0])[:, None] * shape[1] + answers) * shape[2] + files
    joint = np.bincount(cells.ravel(), np.tile(weights / weights.sum(), shape[0]), np.prod(shape))
    return _gain(joint.reshape(shape)).reshape(_SHAPE)


def _gain(joint: Floats) -> Floats:
    """By suggestion, from the probability of each answer together with each Case File."""
    answers = joint.sum(axis=2) + 1e-12
    # The sum of the squared probabilities is the probability to expect for the true Case File.
    before = np.square(joint[0, :, :_FAVOURITES].sum(axis=0)).sum()
    after = (np.square(joint[:, :, :_FAVOURITES]).sum(axis=2) / answers).sum(axis=1)
    bits = -(answers * np.log2(answers)).sum(axis=1)
    gain: Floats = after - before + _CURIOSITY * bits
    return gain


def _answers(
    belief: Belief, deals: Indices, seat: int, asked: Sequence[int], rng: Generator
) -> NDArray[np.int16]:
    """By suggestion and deal, a number below 16 for who would show which kind of card."""
    unseen = ~belief.minds.located[seat, deals] >> _CARDS & 1
    unshown = ~np.bitwise_or.reduce(belief.minds.shown[:, deals]) >> _CARDS & 1
    holder = np.full(unseen.shape, len(asked))
    for order, rival in enumerate(asked):
        holder[belief.piles[rival, deals] >> _CARDS & 1 == 1] = order
    answer = holder * len(KINDS) + _KINDS * (holder < len(asked))
    whim = rng.integers(64, size=unseen.shape)
    # Of three named cards, the one with the lowest key is shown: by the seat that is asked first,
    # and by the standing order. The key's lowest bits carry the answer along.
    keys = (holder << 12 | unseen << 11 | unshown << 10 | whim << 4 | answer).astype(np.int16)
    suspects, weapons, rooms = np.split(keys, np.cumsum(_SHAPE)[:-1])
    shown = np.minimum(np.minimum(suspects[:, None], weapons)[:, :, None], rooms)
    answers: NDArray[np.int16] = shown.reshape(-1, len(deals)) & 15
    return answers
