"""What counts as a rare diagnosis, and as its hallmark. Each function takes numbers or arrays."""

from typing import Any

RARE_SHARE = 0.05
HALLMARK_CASES = 2
HALLMARK_SHARE = 0.75


def is_rare(cases: Any, total: int) -> Any:
    return cases <= RARE_SHARE * total


def is_hallmark(correct: Any, matched: Any, cases: Any) -> Any:
    """Whether a rule holds in most of its diagnosis's `cases` and in few others, as a stiff neck does."""
    most = (correct >= HALLMARK_SHARE * cases) & (correct >= HALLMARK_SHARE * matched)
    return most & (correct >= HALLMARK_CASES)
