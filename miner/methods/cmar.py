"""CMAR: several class association rules cover each case, and those that fire vote by their χ².

Li, Han and Pei (2001), "CMAR: accurate and efficient classification based on multiple class-association
rules". Unlike the paper, rules are found on bitsets rather than an FP-tree, and have at most four
conditions by default; a rule is compared only with the more general ones that have one condition fewer;
every fired rule votes, however much less confident than the best; and rare diagnoses get hallmarks.
"""

import numpy as np

from whydx.kb.cases import Cases
from whydx.miner.cars.items import Items, find_items
from whydx.miner.cars.kernel import CORRECT, DIAGNOSIS, MATCHED
from whydx.miner.cars.search import RuleTable, candidates
from whydx.miner.method import Learned, Progress, Settings
from whydx.miner.methods.blanks import reranked
from whydx.miner.methods.covering import BY_ERROR, cover
from whydx.miner.methods.hallmarks import Ballot
from whydx.miner.thresholds import Thresholds

CONDITIONS = 4
COVERS = 4
SIGNIFICANT = 3.84
"""χ² at the 5% level, with one degree of freedom."""


def learn(cases: Cases, settings: Settings, progress: Progress) -> Learned:
    thresholds = Thresholds.of(cases, settings, conditions=CONDITIONS)
    ballot = Ballot.of(cases, find_items(cases, int(thresholds.fewest.min())), thresholds, settings)
    items = ballot.items
    rules, notes = candidates(items, ballot.thresholds, settings, lambda share: progress(share / 2))
    correlated = _correlated(items, rules, SIGNIFICANT)
    if not len(correlated) and not ballot.hallmarks:
        correlated = _correlated(items, rules, 0)
        notes += ("No rule passes the χ² test at 5%, so these may be due to chance. Add cases.",)
    correlated = reranked(cases, items, correlated)
    for times in range(COVERS, 0, -1):
        kept = cover(items, correlated, BY_ERROR, times, lambda share: progress((1 + share) / 2)).kept
        if ballot.room is None or len(kept) <= ballot.room:
            break
    if not len(kept) and not ballot.hallmarks:
        raise thresholds.no_rule(items.counts, items.uncut)
    return ballot.result("cmar", kept, notes)


def _correlated(items: Items, rules: RuleTable, least: float) -> RuleTable:
    """The rules that make their diagnosis more likely, with a χ² over `least`."""
    total, sizes = float(items.total), items.layout.sizes[rules[:, DIAGNOSIS]].astype(np.float64)
    excess = rules[:, CORRECT] * total - rules[:, MATCHED] * sizes
    spread = rules[:, MATCHED] * (total - rules[:, MATCHED]) * sizes * (total - sizes)
    return rules.compress((excess > 0) & (total * excess**2 > least * spread), axis=0)
