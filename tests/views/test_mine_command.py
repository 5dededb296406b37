import json
from functools import partial

import pandas as pd
import pytest
from mining_tables import FLU, random_table
from typer.testing import CliRunner

from whydx import InputError, mine_rules
from whydx.cli import app
from whydx.miner.cars.mine import MinedRules
from whydx.miner.method import unwatched

THRESHOLDS = ["--min-support", "30%", "--min-confidence", "0.6"]


def mine(table, target, output, *options):
    arguments = ["mine", str(table), "--target", target, "-o", str(output), *options]
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


@pytest.mark.parametrize(
    ("name", "read"), [("rules.csv", pd.read_csv), ("rules.xlsx", partial(pd.read_excel, engine="openpyxl"))]
)
def test_the_file_holds_what_python_gives(tmp_path, monkeypatch, name, read):
    monkeypatch.setattr(MinedRules.frames, "__defaults__", (7, unwatched))
    random_table(0, 200, 5).to_csv(tmp_path / "cases.csv", index=False)
    summary = json.loads(mine(tmp_path / "cases.csv", "disease", tmp_path / name, "--ignore", "f0", "--json"))
    expected = mine_rules(tmp_path / "cases.csv", "disease", ignore=["f0"]).to_frame()
    pd.testing.assert_frame_equal(read(tmp_path / name), expected, check_dtype=False)
    assert summary["rules"] == len(expected) > 7 and summary["left_out"][0]["what"] == "f0"


def test_the_working_of_the_six_patients(tmp_path):
    options = [*THRESHOLDS, "--method", "pairs", "--show-working"]
    working = json.loads(mine(FLU, "flu", tmp_path / "rules.csv", *options, "--json"))["working"]
    letters = dict(zip(["temperature", "headache", "chills", "muscle pain", "flu"], "ABCDE", strict=True))
    agree_sets = ["".join(map(letters.get, pair["columns"])) for pair in working["agreements"]]
    assert ",".join(agree_sets) == "AE,CE,E,ABCD,AC,E,BE,A,A,AE,C,BC,,,ACE"
    counts = [(c["correct"], c["matched"], c["kept"]) for c in working["candidates"]]
    assert counts == [(2, 4, False), (2, 4, False), (2, 2, True), (2, 2, True), (2, 3, True)]
    assert "Agree sets" in mine(FLU, "flu", tmp_path / "rules.csv", *options)
    mine(FLU, "flu", tmp_path / "all.csv", *THRESHOLDS)
    assert (tmp_path / "rules.csv").read_bytes() == (tmp_path / "all.csv").read_bytes()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--min-support", "0.99"], "support of 99%"),
        (["--min-support", "0.3", "--min-confidence", "1"], "confidence of 100%"),
        (["--min-support", "0.99", "--method", "pairs"], "No two cases"),
        (["--show-working"], "--method pairs"),
        (["--show-working", "--method", "pairs"], "at most 30 cases"),
    ],
)
def test_refusals_write_nothing(tmp_path, options, message):
    pd.DataFrame({"cough": ["dry", "dry", "dry", "wet"] * 10, "d": list("aabb") * 10}).to_csv(
        tmp_path / "cases.csv", index=False
    )
    with pytest.raises(InputError, match=message):
        mine(tmp_path / "cases.csv", "d", tmp_path / "rules.csv", *options)
    assert not (tmp_path / "rules.csv").exists()


def test_the_table_is_never_the_output(tmp_path):
    table = tmp_path / "flu.csv"
    table.write_bytes(FLU.read_bytes())
    with pytest.raises(InputError, match="another name"):
        mine(table, "flu", table)


@pytest.mark.parametrize("name", ["rules.csv", "rules.xlsx"])
def test_it_replaces_its_own_list_and_no_other_table(tmp_path, name):
    mine(FLU, "flu", tmp_path / name)
    assert "Wrote 3 rules" in mine(FLU, "flu", tmp_path / name, *THRESHOLDS)
    (tmp_path / name).write_bytes(FLU.read_bytes())
    with pytest.raises(InputError, match="this file exists"):
        mine(FLU, "flu", tmp_path / name)
    assert (tmp_path / name).read_bytes() == FLU.read_bytes()
