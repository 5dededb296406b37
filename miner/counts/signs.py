"""Which findings are signs, and whether a table's patients all had something wrong with them."""

import numpy as np

from whydx.kb.cases import Cases

HIGHEST_GRADE = 5
"""A column of whole numbers from 0 to at most this is a graded sign."""
MOSTLY_SIGNS = 0.75
"""With a smaller share of signs among its findings, a table may show illness in its measurements."""
WELL_SHARE = 0.1
"""A diagnosis with this share of cases without any sign can be given to someone with nothing wrong."""


def absent_code(cases: Cases, name: str) -> int | None:
    """What a sign's column holds where the sign is not there; None for a finding that is no sign."""
    finding = cases.findings[name]
    if not finding.numeric:
        return None if finding.absent is None else finding.values.index(finding.absent)
    numbers = cases.columns[name][cases.known(name)]
    graded = not finding.unit and 0 in numbers and np.isin(numbers, range(HIGHEST_GRADE + 1)).all()
    return 0 if graded or finding.absent is not None else None


def needs_a_sign(cases: Cases) -> bool:
    """Whether the findings are signs, such as symptoms or grades, and no diagnosis goes without them."""
    signs = {name: code for name in cases.findings if (code := absent_code(cases, name)) is not None}
    if not signs or len(signs) < MOSTLY_SIGNS * len(cases.findings):
        return False
    well = np.ones(len(cases), dtype=np.bool_)
    for name, absent in signs.items():
        well &= (cases.columns[name] == absent) | ~cases.known(name)
    counts = np.bincount(cases.labels[well], minlength=len(cases.diagnoses))
    return not ((counts > 0) & (counts >= WELL_SHARE * cases.sizes)).any()
