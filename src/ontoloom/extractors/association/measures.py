"""Measures of association between two events, over arrays of any shape.

Cells and names follow Evert (2005), "The statistics of word cooccurrences".
"""

from collections.abc import Callable, Mapping
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

Scores = NDArray[np.float64]
Cells = tuple[Scores, Scores, Scores, Scores]


class Contingency:
    """2-by-2 tables: how often two events occur together, how often each occurs at all, and in how many trials.

    The four arguments are broadcast against each other. Nothing is computed until a measure asks for it.
    """

    def __init__(self, joint: ArrayLike, first: ArrayLike, second: ArrayLike, total: ArrayLike) -> None:
        # Floats, since products of counts overflow integers.
        self.joint, self.first, self.second, self.total = (
            np.asarray(count, np.float64) for count in (joint, first, second, total)
        )

    @cached_property
    def expected_joint(self) -> Scores:
        """How often the events would meet if they were independent."""
        return _ratio(self.first * self.second, self.total)

    @cached_property
    def observed(self) -> Cells:
        """Both, the first alone, the second alone, neither."""
        return self._cells(self.joint)

    @cached_property
    def expected(self) -> Cells:
        return self._cells(self.expected_joint)

    def _cells(self, both: Scores) -> Cells:
        return both, self.first - both, self.second - both, self.total - self.first - self.second + both


def mutual_information(table: Contingency) -> Scores:
    """Pointwise mutual information in bits (Church and Hanks 1990); minus infinity for events that never meet."""
    return _log2(_ratio(table.joint, table.expected_joint))


def log_likelihood(table: Contingency) -> Scores:
    """G² (Dunning 1993), negative where the events meet less often than chance would have them."""
    half = sum(
        observed * np.log(np.where(observed > 0, _ratio(observed, expected, otherwise=1), 1))
        for observed, expected in zip(table.observed, table.expected, strict=True)
    )
    return np.asarray(np.sign(table.joint - table.expected_joint) * 2 * np.abs(half))


def chi_square(table: Contingency) -> Scores:
    """Pearson's χ² without Yates's correction (Manning and Schütze 1999, 5.3.3). Repulsion scores high too."""
    margins = table.first * table.second * (table.total - table.first) * (table.total - table.second)
    return _ratio(table.total * (table.total * table.joint - table.first * table.second) ** 2, margins)


def t_score(table: Contingency) -> Scores:
    """The t-score (Church, Gale, Hanks and Hindle 1991); 0 for events that never meet, where it is undefined."""
    return _ratio(table.joint - table.expected_joint, np.sqrt(table.joint))


def dice(table: Contingency) -> Scores:
    """Dice's coefficient (Dice 1945; for collocations, Smadja, McKeown and Hatzivassiloglou 1996), from 0 to 1."""
    return _ratio(2 * table.joint, table.first + table.second)


def log_dice(table: Contingency) -> Scores:
    """logDice (Rychlý 2008): at most 14, whatever the corpus's size; minus infinity for events that never meet."""
    return 14 + _log2(dice(table))


MEASURES: Mapping[str, Callable[[Contingency], Scores]] = {
    measure.__name__: measure for measure in (log_dice, mutual_information, log_likelihood, chi_square, t_score, dice)
}


def _ratio(numerator: Scores, denominator: Scores, otherwise: float = 0) -> Scores:
    result = np.full(np.broadcast_shapes(np.shape(numerator), np.shape(denominator)), otherwise, np.float64)
    return np.divide(numerator, denominator, out=result, where=denominator > 0)


def _log2(values: Scores) -> Scores:
    return np.log2(values, out=np.full(values.shape, -np.inf), where=values > 0)
