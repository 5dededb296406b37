"""Whether a table's patients all had something wrong with them."""

import numpy as np

from whydx.kb.cases import Cases

MOSTLY_SIGNS = 0.75
"""With a smaller share of signs among its findings, a table may show illness in its measurements."""
WELL_SHARE = 0.1
"""A diagnosis with this share of cases without any sign can be given to someone with nothing wrong."""


def needs_a_sign(cases: Cases) -> bool:
    """Whether the findings are signs, such as symptoms or grades, and no diagnosis goes without them."""
    signs = [finding for finding in cases.findings.values() if finding.absent is not None]
    if not signs or len(signs) < MOSTLY_SIGNS * len(cases.findings):
        return False
    well = np.ones(len(cases), dtype=np.bool_)
    for sign in signs:
        absent = 0 if sign.numeric else sign.values.index(sign.absent or "")
        well &= (cases.columns[sign.name] == absent) | ~cases.known(sign.name)
    counts = np.bincount(cases.labels[well], minlength=len(cases.diagnoses))
    return not ((counts > 0) & (counts >= WELL_SHARE * cases.sizes)).any()
