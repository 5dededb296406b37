"""How one case may turn out: likely completions of it, and what each answer would tell about them.

The completions are drawn from the frequencies, always with the same seed, and judged as one array.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from whydx.inference.rule_arrays import TRUE, Cells, Floats, Mask, Positions
from whydx.inference.verdict.reasoner import Reasoner

COMPLETIONS = 1024


@dataclass(frozen=True)
class Outlook:
    """Apart from `weights`, the last axis of each array is the completion."""

    weights: Floats
    """Each diagnosis's weight, from the answers so far."""
    cells: Cells
    fired: Mask
    """For each diagnosing rule."""
    shares: Floats

    @property
    def results(self) -> Positions:
        return np.asarray(self.shares.round(9).argmax(axis=0))

    def regret(self, leading: int) -> float:
        """How much likelier the verdict on all the answers is to be right than today's leader."""
        return float((self.shares.max(axis=0) - self.shares[leading]).mean())


class Forecaster:
    def __init__(self, reasoner: Reasoner) -> None:
        self.reasoner = reasoner
        self.book = book = reasoner.book
        used = [f for f, on in enumerate(book.conditions_on) if on and f not in book.deriving]
        self._used = np.array(used, dtype=np.intp)
        self._groups = {f: self._grouped(f) for f in used}
        self._mass = {f: self._group_mass(f) for f in used}
        self._drawn = self._draw()

    def _grouped(self, f: int) -> Positions:
        """Number the cells so that those that no condition tells apart are one."""
        truth = np.array([self.book.truth[c] for c in self.book.conditions_on[f]]).T
        numbers: dict[bytes, int] = {}
        return np.array([numbers.setdefault(cell.tobytes(), len(numbers)) for cell in truth])

    def _group_mass(self, f: int) -> Floats:
        """Each group's chance under each diagnosis."""
        mass, groups = self.reasoner.expectation.mass[f], self._groups[f]
        return np.asarray(mass @ (groups[: mass.shape[1], None] == np.arange(groups.max() + 1)))

    def _draw(self) -> Cells:
        """For each finding in use, diagnosis and completion, the cell that it takes when unanswered."""
        expectation, random = self.reasoner.expectation, np.random.RandomState(0)
        drawn = np.zeros((len(self._used), len(expectation.prior), COMPLETIONS), dtype=np.int32)
        for table, f in zip(drawn, self._used, strict=True):
            draws = (random.permutation(COMPLETIONS) + 0.5) / COMPLETIONS
            for row, mass in zip(table, expectation.mass[f], strict=True):
                row[:] = np.searchsorted(np.cumsum(mass), draws)
        return drawn

    def outlook(self, cells: Cells) -> Outlook:
        weights, each = self.reasoner.expectation.weights(cells)[:, 0], np.arange(COMPLETIONS)
        under = np.searchsorted(np.cumsum(weights), (each + 0.5) / COMPLETIONS)
        missing = cells[self._used, 0] == self.book.unknown[self._used]
        completed = np.zeros((len(cells), COMPLETIONS), dtype=np.int32)
        completed[self._used] = cells[self._used]  # no condition looks at the other findings
        completed[self._used[missing]] = self._drawn[:, under, each][missing]
        standing = self.book.stand(completed, supposed=set(self._used[missing].tolist()))
        fired = standing.rules[self.book.diagnosing] == TRUE
        shares = self.reasoner.vote.probabilities(fired.astype(np.float64))
        return Outlook(weights, standing.cells, fired, shares)

    def telling(self, outlook: Outlook, findings: Sequence[int]) -> Floats:
        """Each answer's mutual information with the diagnosis, as a share of that of all answers together.

        The rules and the frequencies, if there are any, have an equal say in what the diagnosis is.
        """
        answers = np.array([self._groups[f][outlook.cells[f]] for f in findings])
        sizes = np.array([self._mass[f].shape[1] for f in findings])
        starts = np.cumsum(sizes) - sizes
        given = np.zeros((sizes.sum(), COMPLETIONS), dtype=np.float32)
        given[answers + starts[:, None], np.arange(COMPLETIONS)] = 1 / COMPLETIONS
        joint = (outlook.shares.astype(np.float32) @ given.T).astype(np.float64)
        doubt = _entropy(outlook.shares).mean()
        if self.reasoner.kb.frequencies:
            joint += outlook.weights[:, None] * np.hstack([self._mass[f] for f in findings])
            joint, doubt = joint / 2, doubt / 2
        before = _entropy(np.add.reduceat(joint, starts, axis=1))
        after = np.add.reduceat(_entropy(joint) - _entropy(joint.sum(axis=0)[None]), starts)
        return np.asarray(((before - after) / np.maximum(before - doubt, 1e-6)).round(5).clip(0, 1))


def _entropy(shares: Floats) -> Floats:
    return np.asarray(-(shares * np.log(np.maximum(shares, 1e-300))).sum(axis=0))
