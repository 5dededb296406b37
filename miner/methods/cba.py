"""CBA: a list of class association rules, of which the first that matches decides.

Liu, Hsu and Ma (1998), "Integrating classification and association rule mining". Unlike the paper, the
search is depth first; rules have at most three conditions by default, where the paper limits their number;
a rule whose pessimistic error only equals that of a shorter one is pruned too; and a rare diagnosis gets
a lower support, and its hallmark heads the list.
"""

import numpy as np

from whydx.kb.cases import Cases
from whydx.miner.cars.items import Items, find_items
from whydx.miner.cars.search import RuleTable, as_rules, candidates
from whydx.miner.method import Learned, Progress, Settings
from whydx.miner.methods.blanks import reranked
from whydx.miner.methods.covering import BY_PESSIMISTIC_ERROR, cover
from whydx.miner.methods.hallmarks import find_hallmarks, headed_by
from whydx.miner.thresholds import Thresholds


def learn(cases: Cases, settings: Settings, progress: Progress) -> Learned:
    thresholds = Thresholds.of(cases, settings)
    items = find_items(cases, int(thresholds.fewest.min()))
    rules, notes = candidates(items, thresholds, settings, lambda share: progress(share / 2))
    return build_classifier(items, reranked(cases, items, rules), thresholds, settings, progress, notes)


def build_classifier(
    items: Items,
    rules: RuleTable,
    thresholds: Thresholds,
    settings: Settings,
    progress: Progress,
    notes: tuple[str, ...] = (),
    pruning: int = BY_PESSIMISTIC_ERROR,
) -> Learned:
    """CBA-CB: of the ranked rules keep those that cover new cases, as far as the fewest total errors.

    This is the second half of the work, as far as `progress` is told.
    """
    hallmarks = find_hallmarks(items, thresholds)
    kept, wrong, left = cover(
        items, headed_by(hallmarks, rules), pruning, progress=lambda share: progress((1 + share) / 2)
    )
    if not len(kept):
        raise thresholds.no_rule(items.counts, items.uncut)
    errors = np.cumsum(wrong) + left.sum(axis=1) - left.max(axis=1)
    errors = errors[: int(settings.max_rules or len(errors))]
    last = int(errors.argmin())
    default = int((left[last] if left[last].any() else items.layout.sizes).argmax())
    chosen = as_rules(items, kept[: last + 1])
    return Learned("first-match", chosen, default=items.diagnoses[default], notes=items.notes + notes)
