"""What to expect of the answers not given, from how often each answer occurs with each diagnosis.

The known answers give each diagnosis a naive Bayes weight. Under each diagnosis, an open rule has a chance
of holding.
"""

import numpy as np

from whydx.inference.rule_arrays import OPEN, TRUE, Cells, Floats, Mask, Positions, Rulebook, Scale, Standing
from whydx.inference.verdict.signs import UNUSUAL, Signs
from whydx.inference.verdict.votes import softmax
from whydx.kb.model import FEWEST_CASES, Frequencies, KnowledgeBase

SMOOTHING = 0.4
"""Cases, spread as in the whole table, that are added to each diagnosis: nothing unseen is impossible."""
SOFTENING = 1.6
"""Findings are not independent: all answers together count as if there were this many times fewer."""
BLUR = 0.3
"""How far a number's counts spread, as a share of all answers, for one case. With more cases it is less."""


class Estimator:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        kb = book.kb
        sizes = np.array([diagnosis.cases or 0 for diagnosis in kb.diagnoses.values()]) + 0.5
        self.prior: Floats = sizes / sizes.sum()
        self.mass: list[Floats] = []
        """For each finding, each cell's chance under each diagnosis. Even, where it has no frequencies."""
        self.evidence: dict[int, Floats] = {}
        """For each finding with frequencies, the log likelihood of each cell; 0 where it says nothing."""
        self.chance = np.zeros((len(book.conditions) + 1, len(sizes)))
        self.uncounted = np.zeros(len(book.conditions) + 1, dtype=np.bool_)
        """The conditions that the frequencies do not cover. While open, their chance counts as 0."""
        self.answered = np.ones((len(book.scales), len(sizes)))
        """For each finding, the share of each diagnosis's cases that had an answer: some seldom have one."""
        self._witnesses = _witnesses(book)
        for f, scale in enumerate(book.scales):
            self._count(f, scale, kb.frequencies.get(scale.finding.name))
        self.signs = Signs(book, self.mass)

    def _count(self, f: int, scale: Scale, frequencies: Frequencies | None) -> None:
        possible = _possible(scale, whole=bool(frequencies and frequencies.whole))
        bins = np.full(scale.size, -1) if frequencies is None else _bins(scale, frequencies)
        counted = bins >= 0
        mass = np.tile(possible / possible.sum(), (len(self.prior), 1))
        if frequencies is not None and (possible & counted).any():
            likelihoods = self._likelihoods(f, frequencies, bins, possible & counted)[:, bins] * counted
            sharing = np.bincount(bins[possible & counted], minlength=bins.max() + 1)
            mass = likelihoods * possible / np.maximum(sharing[bins], 1)
            mass /= mass.sum(axis=1, keepdims=True)
            # Smoothing alone would make an answer that nobody gave point to the diagnosis with fewest cases.
            seen = counted & (np.take(frequencies.totals, bins) > 0)
            self.evidence[f] = np.pad(np.log(np.where(seen, likelihoods, 1)), ((0, 0), (0, 2)))
            if not scale.finding.ask_if:
                self.answered[f] = _answered(self.book.kb, frequencies)
        self.mass.append(mass)
        for c in self.book.conditions_on[f]:
            holds = self.book.truth[c][: scale.size] == TRUE
            self.uncounted[c] = f not in self.evidence or (holds & ~counted).any()
            self.chance[c] = 0 if self.uncounted[c] else mass @ holds * self.answered[f]

    def _likelihoods(self, f: int, frequencies: Frequencies, bins: Positions, usable: Mask) -> Floats:
        """P(bin | diagnosis)."""
        everyone = np.array(frequencies.totals) + 0.5
        everyone /= everyone.sum()
        pooled = np.array(frequencies.pooled or 0) + SMOOTHING * everyone
        names = self.book.kb.diagnoses
        counts = np.array([frequencies.counts.get(name, pooled) for name in names], dtype=np.float64)
        if frequencies.cuts:
            counts = _blurred(counts, everyone)
        for d, (name, diagnosis) in enumerate(names.items()):
            if name not in frequencies.counts and (f, name) in self._witnesses:
                correct, c = self._witnesses[f, name]
                inside = np.zeros(len(pooled))
                inside[bins[usable & (self.book.truth[c][: len(bins)] == TRUE)]] = 1
                if inside.any():
                    others = max((diagnosis.cases or 0) - correct, 0)
                    counts[d] = pooled * (correct * inside / (pooled @ inside) + others / pooled.sum())
        return smoothed(counts, everyone)

    def weights(self, cells: Cells) -> Floats:
        """Each diagnosis's weight in each case. One that explains none of the signs present has far less."""
        evidence, answered = np.zeros((len(self.prior), cells.shape[1])), np.zeros(cells.shape[1])
        given = np.flatnonzero((cells != self.book.unknown[:, None]).any(axis=1)).tolist()
        for f in filter(self.evidence.__contains__, given):
            evidence += self.evidence[f].take(cells[f], axis=1)
            answered += cells[f] < self.book.scales[f].size
        evidence /= overlap(self.book.kb.softening, answered, len(self.evidence))
        if self.book.kb.needs_a_sign:
            evidence[self.signs.shown(cells) == 0] += np.log(UNUSUAL)
        return softmax(np.log(self.prior)[:, None] + evidence)

    def chances(self, standing: Standing, rules: Positions, under: Positions) -> tuple[Floats, Mask]:
        """Each rule's chance of holding in each case, `under` some diagnoses; and where it lacks frequencies.

        `under` has a column of diagnoses for each case. The chances are by rule, row of `under` and case.
        """
        book, open_ = self.book, standing.conditions == OPEN
        chances = np.where(open_[:, None], self.chance[:, under], (standing.conditions == TRUE)[:, None])
        uncounted = open_ & self.uncounted[:, None]

        def of(rules: Positions) -> tuple[Floats, Mask]:
            members = book.members[rules]
            product = chances[members[:, 0]]
            for column in members.T[1:]:
                product *= chances[column]
            return product, uncounted[members].any(axis=1) & (standing.rules[rules] == OPEN)

        for f in filter(book.deriving.__contains__, book.fallbacks):
            behind, lacking = of(np.array([r for r, _ in book.deriving[f]], dtype=np.intp))
            cells = [*(cell for _, cell in book.deriving[f]), book.fallbacks[f]]
            for c in book.conditions_on[f]:
                meets = book.truth[c][cells] == TRUE
                chance = np.full(chances.shape[1:], float(meets[-1]))
                for holds, met in zip(behind[::-1], meets[-2::-1], strict=True):
                    chance = holds * met + (1 - holds) * chance
                uncounted[c] = open_[c] & lacking.any(axis=0)
                chances[c] = np.where(open_[c], chance * ~uncounted[c], chances[c])
        return of(rules)


def _answered(kb: KnowledgeBase, frequencies: Frequencies) -> Floats:
    """The share of each diagnosis's cases with an answer. One too rare to be counted gets that of all."""
    sizes = np.array([diagnosis.cases or 0 for diagnosis in kb.diagnoses.values()])
    sizes[sizes < FEWEST_CASES] = 0
    answers = np.array([sum(frequencies.counts.get(name, ())) for name in kb.diagnoses])
    overall = answers.sum() / sizes.sum() if sizes.any() else 1
    return np.asarray(np.minimum((answers + overall) / (sizes + 1), 1))


def smoothed(counts: Floats, everyone: Floats | None = None) -> Floats:
    """P(value | diagnosis) = (count + SMOOTHING × P(value)) / (cases + SMOOTHING), by diagnosis and value."""
    everyone = counts.sum(axis=0) + 0.5 if everyone is None else everyone
    padded = counts + SMOOTHING * everyone / everyone.sum()
    return np.asarray(padded / padded.sum(axis=1, keepdims=True))


def _bins(scale: Scale, frequencies: Frequencies) -> Positions:
    """For each cell, its place in a row of the frequencies, or -1."""
    if scale.finding.numeric == bool(frequencies.values):
        return np.full(scale.size, -1)
    if scale.finding.numeric:
        return np.searchsorted(frequencies.cuts, np.array(scale.samples, dtype=np.float64))
    place = {value: b for b, value in enumerate(frequencies.values)}
    return np.array([place.get(value, -1) for value in scale.finding.values], dtype=np.intp)


def _possible(scale: Scale, whole: bool) -> Mask:
    """The cells that an answer can be expected in."""
    finding, possible = scale.finding, np.ones(scale.size, dtype=np.bool_)
    if finding.numeric and finding.values:
        return np.isin(np.array(scale.samples), [float(value) for value in finding.values])
    if finding.numeric and whole:
        possible[1::2] = scale.edges == np.floor(scale.edges)
        possible[2:-1:2] = np.floor(scale.edges[:-1]) + 1 < scale.edges[1:]
    elif finding.numeric:
        possible[1::2] = False
    return possible


def overlap(softening: float, answered: Floats, findings: int) -> Floats:
    """How many times over the answers say the same thing: once for one answer, `softening` for all."""
    return 1 + (softening - 1) * np.maximum(answered - 1, 0) / max(findings - 1, 1)


def _blurred(counts: Floats, everyone: Floats) -> Floats:
    """A number's counts, with each diagnosis's share of an interval drawn towards its share of those near."""
    ranks = np.cumsum(everyone) - everyone / 2
    widths = BLUR * np.maximum(counts.sum(axis=1), 1)[:, None, None] ** -0.33
    spread = np.exp(-(((ranks[:, None] - ranks) / widths) ** 2) / 2) * everyone
    return np.asarray(np.einsum("db,dbc->dc", counts, spread / spread.sum(axis=2, keepdims=True)))


def _witnesses(book: Rulebook) -> dict[tuple[int, str], tuple[int, int]]:
    """For a finding and a diagnosis, the condition that most of its cases are known to meet, and how many.

    A diagnosis that is too rare for frequencies of its own is known only by its rules' counts.
    """
    found: dict[tuple[int, str], tuple[int, int]] = {}
    kb = book.kb
    rare = {name for name, diagnosis in kb.diagnoses.items() if (diagnosis.cases or 0) < FEWEST_CASES}
    for rule, members in zip(book.rules, book.members.tolist(), strict=True):
        if rule.diagnosis in rare and rule.counts and not kb.is_stale(rule):
            for c in members[: len(rule.conditions)]:
                key = int(book.finding_of[c]), rule.diagnosis
                found[key] = max(found.get(key, (0, c)), (rule.counts.correct, c))
    return found
