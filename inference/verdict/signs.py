"""How the signs that a case shows and denies compare with those of a diagnosis."""

import numpy as np

from whydx.inference.rule_arrays import Cells, Floats, Mask, Positions, Rulebook
from whydx.kb.model import FEWEST_CASES

UNUSUAL = 0.02
"""A sign that a smaller share of a diagnosis's cases have is not one of its own."""
SURE = 0.95
"""A sign too rare to be counted is taken to belong to a diagnosis that is this probable."""
SUREST = 0.8
"""No sign counts as commoner than this, so that one or two denials never refute a diagnosis."""


class Signs:
    def __init__(self, book: Rulebook, mass: list[Floats]) -> None:
        """`mass` is P(cell | diagnosis) for each finding."""
        self.book = book
        self.presence = np.zeros((len(book.scales), len(book.kb.diagnoses)))
        """P(the sign is present | diagnosis), by finding and diagnosis; 0 for a finding that is no sign."""
        for f, absent in enumerate(book.absent.tolist()):
            if absent >= 0:  # a grade's count of 0 is shared with the cell below it
                first = 0 if book.scales[f].finding.numeric else absent
                self.presence[f] = 1 - mass[f][:, first : absent + 1].sum(axis=1)
        self._described = np.array([(d.cases or 0) >= FEWEST_CASES for d in book.kb.diagnoses.values()])
        """The others have no frequencies of their own, so any sign may be theirs and none is expected."""
        self._own = ((self.presence >= UNUSUAL) | ~self._described).astype(np.float32)
        tables = (book.kb.frequencies.get(scale.finding.name) for scale in book.scales)
        self._counted = np.array([not t or np.count_nonzero(t.totals) > 1 for t in tables], dtype=np.bool_)
        """Of any other sign, so few cases had it that the file does not say whose it is."""
        self._answers = np.array([scale.size for scale in book.scales]) * (book.absent >= 0)

    def absent(self, cells: Cells) -> Mask:
        """By finding and case."""
        return np.asarray(cells == self.book.absent[:, None])

    def present(self, cells: Cells) -> Mask:
        return np.asarray((cells < self._answers[:, None]) & ~self.absent(cells))

    def shown(self, cells: Cells) -> Floats:
        """By diagnosis and case, how many of its own signs are present."""
        return np.asarray(self._own.T @ self.present(cells))

    def explained(self, cells: Cells, diagnoses: Positions, probabilities: Floats) -> Mask:
        """Whether every sign that each case shows is one of its diagnosis's, or is taken to be."""
        granted = ~self._counted[:, None] & (probabilities >= SURE)
        return np.asarray(((self.present(cells) <= self._own[:, diagnoses]) | granted).all(axis=0))

    def refuted(self, cells: Cells, diagnoses: Positions) -> Mask:
        """Whether each case shows under half the signs to expect of its diagnosis, and denies too many.

        Only where the file needs a sign: elsewhere a diagnosis may rest on measurements.
        """
        if not (self.book.kb.needs_a_sign and self.book.kb.frequencies):
            return np.zeros(len(diagnoses), dtype=np.bool_)
        present, absent, presence = self.present(cells), self.absent(cells), self.presence[:, diagnoses]
        shown = (present * self._own[:, diagnoses]).sum(axis=0)
        expected = (presence * (present | absent)).sum(axis=0)
        lacking_all = (1 - np.minimum(presence, SUREST) * absent).prod(axis=0)
        return np.asarray((shown < expected / 2) & (lacking_all < UNUSUAL) & self._described[diagnoses])
