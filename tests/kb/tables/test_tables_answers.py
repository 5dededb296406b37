"""Tables read against a rule file."""

import pandas as pd
import pytest
from table_files import save, save_workbook

from whydx.kb.answers import parse_answer
from whydx.kb.errors import InputError
from whydx.kb.model import Diagnosis, Finding, KnowledgeBase
from whydx.kb.tables import cases_for, read_answers
from whydx.kb.tables.formats import delimited

FINDINGS = [
    Finding("heat", numeric=True, label="Thân nhiệt", unit="°C", range=(30, 45)),
    Finding("cough", ("none", "dry", "-"), labels={"dry": "khan"}),
    Finding("grade", ("0", "1", "2"), numeric=True),
    Finding("rash", ("yes", "no")),
    Finding("cells", numeric=True, range=(100, 90_000)),
    Finding("fever", ("yes", "no"), derived=True),
]
KB = KnowledgeBase({f.name: f for f in FINDINGS}, {name: Diagnosis(name) for name in ("flu", "2")}, ())


def answers(source, **settings):
    batches = read_answers(source, KB, **settings)
    return [batch.cases.answers(case) for batch in batches for case in range(len(batch.cases))]


def test_cells_are_typed_and_the_table_is_untouched(tmp_path):
    text = "id;THÂN NHIỆT;cough;grade;rashes;id\n007;38,9;KHAN ;2,0;;x\n008;?;-;;;y\n009;;;;;\n"
    path = save(tmp_path, text)
    (batch,) = read_answers(path, KB)
    assert answers(path) == [{"heat": 38.9, "cough": "dry", "grade": 2}, {"cough": "-"}, {}]
    assert batch.cases.findings["heat"] is KB.findings["heat"]
    assert [list(batch.table), *batch.table.to_numpy().tolist()] == [r.split(";") for r in text.splitlines()]
    assert (batch.separator, batch.decimal) == (";", ",")
    assert len(batch.cases.notes) == 2
    assert "Is it 'rashes'?" in batch.cases.notes[0]


def test_workbook_cells_keep_their_types(tmp_path):
    rows = [["heat", "rash", "id"], [38.125, True, "007"], [37, False, 8]]
    path = save_workbook(tmp_path, One=rows)
    assert answers(path) == [{"heat": 38.125, "rash": "yes"}, {"heat": 37, "rash": "no"}]
    assert next(read_answers(path, KB)).table.to_numpy().tolist() == rows[1:]


@pytest.mark.parametrize("finding", FINDINGS[:4], ids=lambda finding: finding.name)
def test_a_cell_reads_as_a_typed_answer_does(finding):
    cells = ["38,5", "45", "45.01", "38 °C", "None", "-", "2.0", "3", "n/a", "", "YES", 1, 30.0, None, "1e1"]
    for cell in cells:
        frame = pd.DataFrame({finding.name: [None, cell]})
        try:
            expected = parse_answer(finding, cell)
        except InputError:
            expected = None
            with pytest.raises(InputError, match=f"cell A3 .*{finding.name}"):
                answers(frame)
        assert answers(frame, strict=False)[1].get(finding.name) == expected


def test_the_range_decides_thousands(tmp_path):
    assert answers(save(tmp_path, "heat\tcells\n38.125\t7.500\n")) == [{"heat": 38.125, "cells": 7500}]


def test_a_table_with_no_finding():
    with pytest.raises(InputError, match="no column is named after a finding"):
        answers(pd.DataFrame({"fever": ["yes"]}))


def test_labels_mean_the_same_in_every_batch(tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_CELLS", 400)
    diagnoses = ["FLU", "2.0", "", "cold"] * 700 + ["mumps", "Cold"]
    path = save(tmp_path, "rash,dx\n" + "".join(f"yes,{name}\n" for name in diagnoses))
    batches = list(read_answers(path, KB, target="dx"))
    assert len(batches) > 1
    assert [label for batch in batches for label in batch.cases.labels] == [0, 1, -1, 2] * 700 + [3, 2]
    cases = cases_for(path, KB, "dx")
    assert cases.diagnoses == ("flu", "2", "cold", "mumps")
    assert cases.sizes.tolist() == [700, 700, 701, 1]
    assert cases.left_out[0].what.startswith("700 rows")
