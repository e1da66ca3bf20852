"""Counting the ways to share out cards, given the hands that each holder might have.

Write a holder's possible hands as a polynomial with one variable for each card. The deals are the
terms of the holders' product in which every card appears once. As the hands add up to the number
of cards, those are just the terms in which every card appears an odd number of times, and a signed
sum over all values of +1 and -1 picks them out (as in Glynn's formula for the permanent).

Two things shrink that grid of values. Among cards that the evidence does not tell apart, only the
number set to -1 matters; and one card can stay at +1, since turning every sign changes nothing.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# A count is a whole number reached through floats. Up to this many cards the rounding error stays
# far below a half, so the nearest whole number is exact.
MAX_CARDS = 18
_MAX_AXIS = 32  # Products of matrices this small stay in the cache, and BLAS on one thread.


class _Axis(NamedTuple):
    """A few groups of like cards, as one dimension of the grid."""

    evaluate: Floats  # From a polynomial's coefficients to its values.
    extract: Floats  # From values to the coefficient of the cards that a hand leaves over.


class Sieve:
    def __init__(self, groups: Sequence[Sequence[int]]) -> None:
        """`groups` lists the cards to share out, with interchangeable ones together."""
        (fixed, *rest), *others = sorted(groups, key=len)
        self.strides = {fixed: 0}  # A hand's place in the grid is the sum of its cards' strides.
        self.size = 1
        axes: list[tuple[int, ...]] = [()]
        for group in filter(None, [*others, rest]):
            if prod(axes[-1]) * (len(group) + 1) > _MAX_AXIS:
                axes.append(())
            axes[-1] += (len(group) + 1,)
            self.strides.update(dict.fromkeys(group, self.size))
            self.size *= len(group) + 1
        self._axes = [_axis(lengths) for lengths in axes]

    def values(self, coefficients: Floats) -> Floats:
        """Each row's polynomial at every point of the grid."""
        return _transform(coefficients, [axis.evaluate for axis in self._axes])

    def completions(self, others: Floats) -> Floats:
        """From the product of the other holders' values, the ways to complete each hand."""
        return _transform(others, [axis.extract for axis in self._axes])


def without_each(values: Floats) -> Floats:
    """For each row, the product of all the other rows."""
    products = np.empty_like(values)
    products[0] = 1
    for row in range(1, len(values)):
        np.multiply(products[row - 1], values[row - 1], out=products[row])
    after = values[-1].copy()
    for row in reversed(range(len(values) - 1)):
        products[row] *= after
        if row:
            after *= values[row]
    return products


def _transform(rows: Floats, matrices: Sequence[Floats]) -> Floats:
    """Multiply by the Kronecker product of `matrices`, one axis at a time. Overwrites `rows`."""
    grid = rows.reshape(len(rows), *[len(matrix) for matrix in reversed(matrices)])
    grid, spare = grid @ matrices[0].T, grid
    for axis, matrix in enumerate(matrices[1:], 2):
        np.matmul(matrix, grid.swapaxes(-axis, -2), out=spare.swapaxes(-axis, -2))
        grid, spare = spare, grid
    return grid.reshape(rows.shape)


@lru_cache(maxsize=512)
def _axis(lengths: tuple[int, ...]) -> _Axis:
    if not lengths:
        return _group(0)
    return _Axis._make(map(np.kron, _group(lengths[-1] - 1), _axis(lengths[:-1])))


@cache
def _group(cards: int) -> _Axis:
    """Krawtchouk's matrix: the sum over all ways to take some cards, when some are at -1."""
    span = range(cards + 1)
    evaluate = np.array(
        [
            [
                sum(
                    (-1) ** both * comb(minus, both) * comb(cards - minus, taken - both)
                    for both in range(taken + 1)
                )
                for taken in span
            ]
            for minus in span
        ],
        dtype=np.float64,
    )
    return _Axis(evaluate, evaluate[::-1] / 2**cards)
