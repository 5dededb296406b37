"""Made-up tables for the tests of profiles, selection and groups."""

import numpy as np
import pandas as pd
from running import run

from whydx.kb.cases import Cases
from whydx.kb.model import Finding


def coded(codes, labels):
    """Cases from a matrix of category codes, -1 where blank. The findings are f0, f1 and so on."""
    codes, labels = np.array(codes, np.int32), np.array(labels, np.int32)
    values = tuple(f"v{code}" for code in range(codes.max() + 1))
    columns = {f"f{place}": column.copy() for place, column in enumerate(codes.T)}
    diagnoses = tuple(f"d{label}" for label in range(labels.max() + 1))
    findings = {name: Finding(name, values) for name in columns}
    return Cases(findings, columns, diagnoses, labels, np.arange(2, len(labels) + 2))


def ward(sizes=(60, 40, 20), blanks=0.05, seed=0):
    """Three plain kinds of patient, in that order, and a `ward` column that names the kind."""
    rng = np.random.default_rng(seed)
    kind = np.repeat(np.arange(3), sizes)
    frame = pd.DataFrame(
        {
            "age": (np.array([8, 40, 75])[kind] + rng.normal(0, 2, len(kind))).round(1),
            "temperature": (np.array([39.5, 36.8, 38.0])[kind] + rng.normal(0, 0.1, len(kind))).round(1),
            "cough": np.array(["wet", "none", "dry"], object)[kind],
            "pain": np.array(["ear", "back", "chest"], object)[kind],
        }
    )
    frame = frame.mask(rng.random(frame.shape) < blanks)
    return frame.assign(ward=np.array(["children", "surgery", "lungs"])[kind])


def printed(*arguments):
    """What a command prints, as data if it is JSON."""
    result = run(*arguments)
    assert result.status == 0, result.err
    return result.json if "--json" in arguments else result.out


def refusal(*arguments):
    result = run(*arguments)
    assert result.status == 2, result.out
    return result.err
