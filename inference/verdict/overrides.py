"""An expert's last word: rules that decide a diagnosis, or exclude some, whatever the vote says."""

from dataclasses import dataclass

import numpy as np

from whydx.inference.rule_arrays import OPEN, TRUE, Mask, Rulebook, States


@dataclass(frozen=True)
class Ruling:
    """By diagnosis and case: what fired rules say, and what open ones still could."""

    decided: Mask
    excluded: Mask
    may_decide: Mask
    may_exclude: Mask

    @property
    def conflict(self) -> Mask:
        """The cases in which two diagnoses are decided, a decided one is excluded, or none is left."""
        twice = self.decided.sum(axis=0) > 1
        return np.asarray(twice | (self.decided & self.excluded).any(axis=0) | self.excluded.all(axis=0))


class Overrides:
    def __init__(self, book: Rulebook) -> None:
        self.rules = np.flatnonzero([bool(rule.decides or rule.excludes) for rule in book.rules])
        rules, names = [book.rules[r] for r in self.rules], book.kb.diagnoses
        self._decides = np.array([[r.decides and r.diagnosis == name for r in rules] for name in names], bool)
        self._excludes = np.array([[name in r.excludes for r in rules] for name in names], bool)

    def ruling(self, states: States) -> Ruling:
        fired, open_ = states[self.rules] == TRUE, states[self.rules] == OPEN
        return Ruling(
            self._decides @ fired, self._excludes @ fired, self._decides @ open_, self._excludes @ open_
        )
