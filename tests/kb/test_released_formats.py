"""Files written by a release must open, whole, in every later one. The fixtures are never changed."""

import json
from pathlib import Path

from running import run

import whydx
from whydx.inference.saved import SavedConsultation
from whydx.kb.edit.marks import is_as_mined
from whydx.kb.rulefile.loader import loads
from whydx.kb.rulefile.writer import to_yaml

RULES = Path(__file__).parents[1] / "fixtures" / "rules-format-1.yaml"
SAVED = RULES.with_name("consultation-format-1.json")


def test_a_rule_file_of_format_1():
    kb = whydx.load(RULES)
    assert loads(to_yaml(kb)) == kb
    assert kb.evidence.triangles and kb.frequencies and kb.examples and not kb.edited_since_fitted
    diagnosing = [rule for rule in kb.rules if rule.diagnosis]
    assert all(rule.counted and not kb.is_stale(rule) for rule in diagnosing)
    assert [rule.id for rule in diagnosing if not is_as_mined(rule)] == ["A", "B", "C", "D"]
    assert run("check", RULES).status == 0


def contains(new, old):
    if isinstance(old, dict):
        return all(contains(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return all(contains(*pair) for pair in zip(new, old, strict=True))
    return new == old


def test_a_saved_consultation_of_format_1(tmp_path):
    saved = json.loads(SAVED.read_text(encoding="utf-8"))
    assert contains(SavedConsultation.load(SAVED).to_dict(), saved)
    assert run("report", SAVED, "-o", tmp_path / "visit.md").status == 0
    assert "Diagnosis: cúm" in (tmp_path / "visit.md").read_text(encoding="utf-8")
    resumed = run("consult", RULES, "--resume", SAVED, "--no-input", "--json")
    assert resumed.json["diagnosis"] == "flu" and contains(resumed.json["answers"], saved["answers"])
    assert "changed" not in resumed.err
