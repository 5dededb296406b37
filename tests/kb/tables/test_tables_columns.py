"""What a column is taken for."""

import random
import re
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from table_files import as_text, content, save

import whydx
from whydx.kb.errors import InputError
from whydx.kb.model import KnowledgeBase
from whydx.kb.tables import cases_for, cases_from, contradictions, read_cases


def frame_with(cells, name="x"):
    size = len(cells)
    return pd.DataFrame({name: cells, "other": np.arange(size) / 7, "dx": (["a", "b"] * size)[:size]})


def answers(cases, name="x"):
    return [cases.answers(case).get(name) for case in range(len(cases))]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["None", "Mild", ""], ["None", "Mild", None]),
        (["007", "7"], ["007", "7"]),
        (["yes", "Yes", "YES ", "yes", "no"], ["yes"] * 4 + ["no"]),
        (["2", "", "?", "n/a", "-", "3.5"], [2, None, None, None, None, 3.5]),
        (["+", "-"], ["+", "-"]),
        (["0", "1.0", ""], ["no", "yes", None]),
        (["1", "2", "3", "more"] * 5, ["1", "2", "3", "more"] * 5),
        (["45%", "7,5 %"], [45, 7.5]),
        (["60 kg", "72.5 kg", "81kg"], [60, 72.5, 81]),
        (["1,234", "2,345.5"], [1234, 2345.5]),
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1.234", "1.234.567", "12 000"], [1234, 1234567, 12000]),
        (["1.020", "1.005"], [1.02, 1.005]),
        ([True, False, None], ["yes", "no", None]),
        (["Y", "n", "TRUE", 0, "yes", "UNK"], ["yes", "no", "yes", "no", "yes", None]),
        (["Y", "yes", "maybe", "0", "no"], ["yes", "yes", "maybe", "no", "no"]),
        (["7.5 x10^9/L", "6", "11.2", "9.1 x10^9/L"], [7.5, 6, 11.2, 9.1]),
        ([36.5, 0, 37, 38, 39.5, 40], [36.5, None, 37, 38, 39.5, 40]),
        (["t", "f"], ["yes", "no"]),
        (["C", "K", "ko", "Có", "Khong ro"], ["yes", "no", "no", "yes", None]),
        (["1. Yes", "2. No", "0 - No"], ["yes", "no", "no"]),
        (["☒", "☐"], ["yes", "no"]),
        (["(+)", ""], ["yes", "no"]),
        (["Yes", "No", "Don’t know", "Not sure", "-77"], ["yes", "no", None, None, None]),
        (["M", "Male", "F", "Female", "Other"], ["Male", "Male", "Female", "Female", "Other"]),
        (["38°5", "37°", "39độ2", "36.8"], [38.5, 37, 39.2, 36.8]),
        (["1m65", "1m7", "1m58"], [1.65, 1.7, 1.58]),
        (["1 day", "2 days", "10 days"], [1, 2, 10]),
        ([0, 1, 88, 99, 1], ["no", "yes", None, None, "yes"]),
        ([2, 5, 8, 77, 88], [2, 5, 8, 77, 88]),
        ([*range(11), 88] * 2, [*range(11), None] * 2),
        (["C", "K"], ["C", "K"]),
        (["C", "K", "N"], ["C", "K", "N"]),
        ([20, 25, 31, 33, 40, 88], [20, 25, 31, 33, 40, 88]),
        (["Có", "Không", "CÓ", "Có"], ["Có", "Không", "Có", "Có"]),
        (["x", "", "X", "?"], ["yes", "no", "yes", None]),
        (["✓", "x", "✓"], ["yes", "no", "yes"]),
        (["x", "y"], ["x", "y"]),
        (["2", ".", "NULL", "not done", "NASK", "3.5"], [2, None, None, None, None, 3.5]),
        (["NA", "NB", "NC"], ["NA", "NB", "NC"]),
        (["NA", "dry", "wet"], [None, "dry", "wet"]),
        (["37.1", "38.5 °C", "39ºC", "36.6", "38 độ"], [37.1, 38.5, 39, 36.6, 38]),
        (["<5", "36.1", "> 100", "12", "≤0.5", "<0.01"], [4.9, 36.1, 100.1, 12, 0.5, 0.009]),
        (["<5", "5-10", ">10"], ["<5", "5-10", ">10"]),
        (["1", "2", "2b", "3"] * 3, ["1", "2", "2b", "3"] * 3),
        (["11730", "8.280", "950"], [11730, 8280, 950]),
        (["6/6", "6/12", "6/60"], ["6/6", "6/12", "6/60"]),
        ([36.5, 999, 38, 39.5, -9], [36.5, None, 38, 39.5, None]),
        ([0, 1, 9, 1], ["no", "yes", None, "yes"]),
        ([88, 93, 95, 96, 97, 99], [88, 93, 95, 96, 97, 99]),
        ([0, 300, 2000, 4000, 15000, 41000, 99999], [0, 300, 2000, 4000, 15000, 41000, 99999]),
        ([-1, 0, 1, 2, 5], [-1, 0, 1, 2, 5]),
        (pd.array([3, None, 5], "Int64"), [3, None, 5]),
        (np.array([38.1, 0.3], np.float32), [38.1, 0.3]),
    ],
)
def test_cells(cells, expected):
    cases = read_cases(frame_with(cells), "dx")
    assert answers(cases) == expected
    kb = KnowledgeBase(cases.findings, {}, (), learned=cases.recorded)
    assert answers(cases_for(frame_with(cells), kb, "dx")) == expected


@pytest.mark.parametrize("name", ["Tuổi", "Số ngày sốt"])
def test_a_count_may_begin_with_a_zero(name):
    assert answers(read_cases(frame_with(["05", "41", "09"], name), "dx"), name) == [5, 41, 9]


def test_a_date_of_birth_that_lost_its_format():
    assert "Ngày sinh" not in read_cases(frame_with([25569, 31004, 29211], "Ngày sinh"), "dx").findings


def test_a_labelled_code_in_a_measurement_is_unknown(tmp_path):
    labels = {"x": {0: "Newborn", 99: "Refused"}}
    pyreadstat.write_sav(frame_with([0, 45, 99, 81]), tmp_path / "cases.sav", variable_value_labels=labels)
    assert answers(read_cases(tmp_path / "cases.sav", "dx")) == [0, 45, None, 81]


@pytest.mark.parametrize("slip", ["101 F", "38.5x", "3..8"])
def test_a_slip_among_numbers_is_named(slip):
    frame = frame_with(["37.1", "38", slip, "39.4", "36.6"])
    with pytest.raises(InputError, match=f"cell A4 .*'{slip}' is not a number.*--category"):
        read_cases(frame, "dx")
    assert slip in read_cases(frame, "dx", categories=["X"]).findings["x"].values


@pytest.mark.parametrize("cells", [["90", "85", "1OO", "70"], ["0", "1", "2", "2?", "1", "0"]])
def test_a_slip_among_whole_numbers_is_named(cells):
    with pytest.raises(InputError, match="is not a number"):
        read_cases(frame_with(cells), "dx")


def test_every_bad_cell_is_listed_at_once():
    frame = frame_with(["37.1", "38'2", "36.9", "39.4", "37..1", "38"])
    frame["age"] = ["40", "31", "6 months", "2", "77", "15"]
    with pytest.raises(InputError) as refused:
        read_cases(frame, "dx")
    assert re.findall(r"cell (\w+)", str(refused.value)) == ["A3", "D4", "A6"]


def test_the_codes_for_unknown_can_be_set():
    assert answers(read_cases(frame_with(["NA", "dry", "UNK"]), "dx", missing=["UNK"])) == ["NA", "dry", None]
    numbers = frame_with(["36.5", "999", "0", "38"])
    assert answers(read_cases(numbers, "dx", missing=["0"])) == [36.5, 999, None, 38]
    assert "cell A3: 999" in read_cases(numbers, "dx").notes[0]


def test_a_sex_is_no_yes_or_no():
    assert read_cases(frame_with([0, 1, 1], "Sex"), "dx").findings["Sex"].values == ("0", "1")


def test_a_blood_pressure_is_two_numbers():
    cases = read_cases(frame_with(["120/80", "95 / 60 mmHg", "", "180/110"], "BP"), "dx")
    assert answers(cases, "BP (systolic)") == [120, 95, None, 180]
    assert answers(cases, "BP (diastolic)") == [80, 60, None, 110]
    with pytest.raises(InputError, match=r"cell A4 .*'12080' is not a pressure"):
        read_cases(frame_with(["120/80", "95/60", "12080"], "BP"), "dx")


def test_thousands_are_decided_by_the_table_or_refused(tmp_path):
    rows = [["count", "heat", "dx"], ["7.500", "38,5", "a"], ["900", "37", "b"]]
    cases = read_cases(save(tmp_path, as_text(rows, ";")), "dx")
    assert answers(cases, "count") == [7500, 900]
    assert "thousands" in cases.notes[0]
    for text in as_text(rows, "\t").replace("38,5", "38"), as_text(rows, ";").replace("900", "1"):
        with pytest.raises(InputError, match=r"cell A2 .*'7.500' could be"):
            read_cases(save(tmp_path, text), "dx")


DRAW = random.Random(3)
NAMES = [f"{a} {b}" for a in ("Lê", "Trần", "Đỗ", "Vũ", "Mai") for b in ("An", "Bình", "Chi", "Dũng")]
FIRST_NAMES = ["Anna", "Chen", "Hoa", "Ivan", "Kate", "Linh", "Mary", "Minh", "Tom", "Tuan"]
NOT_FINDINGS = {
    "codes": [f"P{n:04}" for n in range(60)],
    "codes with repeat visits": [f"P{n:04}" for n in range(12)] * 5,
    "running number": list(range(1, 61)),
    "numbers with repeat visits": DRAW.sample(list(range(1001, 1021)) * 3, 60),
    "long numbers": [DRAW.randrange(10**7, 10**8) for _ in range(20)] * 3,
    "phones": [f"09{DRAW.randrange(10**8):08}" for _ in range(20)] * 3,
    "numbers handed out": [*DRAW.sample(range(1, 71), 58), 7, 7],
    "record numbers": random.Random(1).sample(range(100_000, 999_999), 60),
    "rising record numbers": [5000 + n * n for n in range(60)],
    "a few phones": [912345678, 987654321, *[None] * 58],
    "names": NAMES * 3,
    "rarer family names": ["Tô Văn Mơ", "LUONG THI LUA", "Hà Thị Na"] * 20,
    "given names": ["Hùng", "Thảo", "Tuấn", "Mơ"] * 15,
    "names with many rows each": NAMES[:7] * 30,
    "first names": [DRAW.choice(FIRST_NAMES) for _ in range(300)],
    "names in lower case": [name.lower() for name in NAMES] * 9 + ["vũ hà"] * 9,
    "short codes": [f"P{n}" for n in range(1, 26)] * 21,
    "dates": ["01/03/2024", "2/3/2024", "15/03/2024"] * 20,
    "dates in words": ["ngày 1 tháng 3 năm 2024", "ngày 2 tháng 3 năm 2024"] * 30,
    "timestamps": pd.to_datetime(["2024-03-01", "2024-03-02"] * 30),
    "free text": [f"came back after {n} days with a cough" for n in range(60)],
    "constant": ["Hanoi"] * 60,
    "empty": [None] * 60,
}


@pytest.mark.parametrize("kind", NOT_FINDINGS)
def test_columns_left_out_whatever_their_header(kind):
    frame = frame_with(NOT_FINDINGS[kind])
    (left_out,) = read_cases(frame, "dx").left_out
    assert left_out.what == "x"
    assert str(frame["x"][0]) not in left_out.why
    if kind != "empty":
        assert "x" in read_cases(frame, "dx", categories=["x"]).findings


@pytest.mark.parametrize("name", ["PatientID", "Mã bệnh nhân", "patient_no", "STT", "SoVaoVien", "Số BA"])
def test_a_header_gives_away_few_identifiers(name):
    for cells in [14, 3, 14, 27], [23.0114, 23.0103, 23.0114, 23.0127]:
        assert read_cases(frame_with(cells, name), "dx").left_out[0].what == name


@pytest.mark.parametrize("name", ["Doctor", "Entered by", "Người nhập", "Bác sĩ điều trị"])
def test_staff_are_left_out(name):
    assert name not in read_cases(frame_with(["Voss", "Pell", "Ulko"] * 20, name), "dx").findings


def test_a_label_gives_away_an_identifier(tmp_path):
    frame = frame_with([14, 3, 14, 27], "v1")
    pyreadstat.write_sav(frame, tmp_path / "cases.sav", column_labels={"v1": "Số hồ sơ"})
    assert "v1" not in read_cases(tmp_path / "cases.sav", "dx").findings


def test_a_measurement_that_cannot_be_read_does_not_say_who_the_patients_are():
    pressures = [f"{high}/{low}" for high in range(10, 16) for low in range(5, 9)]
    assert read_cases(frame_with(pressures * 5, "HA"), "dx").patients is None


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("age", list(range(20, 80))),
        ("platelets", [1000 * n for n in DRAW.sample(range(150, 450), 60)]),
        ("HBV DNA", [DRAW.randrange(10**6, 10**7) for _ in range(60)]),
        ("x", [int(DRAW.lognormvariate(12, 1)) for _ in range(60)]),
        ("x", [DRAW.randrange(20_000, 200_000) + 150_000 * (n % 2) for n in range(60)]),
        ("PT", [DRAW.randrange(100, 160) / 10 for _ in range(60)]),
        ("BS", [90, 110, 140, 200] * 15),
        ("Percussion note", ["dull", "resonant", "stony"] * 20),
        ("x", [f"Độ {grade}" for grade in ("I", "II", "III", "IV", "V")] * 12),
        ("country", ["Vietnam"] * 200 + [f"Land {letter}" for letter in "ABCDEFGHIJKL"] * 5),
        ("born", [DRAW.randrange(1980, 2000) for _ in range(90)]),
        ("drug name", ["Aspirin", "Insulin", "Heparin"] * 20),
        (
            "Treatment",
            [f"{stem}cillin" for stem in ("Amoxi", "Ampi", "Oxa", "Peni", "Naf", "Cloxa", "Methi", "Temo")]
            * 8,
        ),
        ("Tháng", [f"Tháng {month}" for month in range(1, 13)] * 10),
        ("Tumour stage", [f"Stage {stage}" for stage in ("IA", "IB", "IIA", "IIB", "IIIA", "IV")] * 11),
        ("Mã ICD", ["J10", "J11", "J12", "J18"] * 15),
        ("Ho", ["khan", "có đờm", "không"]),
    ],
)
def test_findings_that_resemble_identifiers(name, cells):
    assert name in read_cases(frame_with(cells, name), "dx").findings


@pytest.mark.parametrize("size", [20, 40, 60])
def test_a_bell_curve_is_no_record_number_in_a_small_table(size):
    for draw in map(random.Random, range(10)):
        assert "x" in read_cases(frame_with([int(draw.gauss(3200, 500)) for _ in range(size)]), "dx").findings


def test_the_header_tells_an_amount_from_a_record_number():
    cells = random.Random(1).sample(range(10**8, 10**9), 60)
    kept = [
        name in read_cases(frame_with(cells, name), "dx").findings for name in ("Viện phí", "Inpatient ref")
    ]
    assert kept == [True, False]


@pytest.mark.parametrize("levels", [list(range(30)) * 10, DRAW.sample(range(100), 100)])
def test_evenly_spread_numbers_stay_if_their_order_tells_the_diagnosis(levels):
    frame = pd.DataFrame({"x": levels, "dx": [10 <= level < 24 for level in levels]})
    assert read_cases(frame, "dx").findings["x"].numeric


@pytest.mark.parametrize(("name", "target"), [("flu", "flu"), ("dermatology", "disease")])
def test_bundled_tables_agree_with_pandas(name, target):
    path = Path(whydx.__file__).parent / "rules" / f"{name}.csv"
    cases = read_cases(path, target)
    assert not cases.left_out
    assert content(cases) == content(read_cases(pd.read_csv(path), target))


def test_order_and_spelling_do_not_depend_on_the_rows():
    cells = ["grade 10", "Grade 2", "grade 2", "grade 1"]
    for order in cells, cells[::-1]:
        assert read_cases(frame_with(order), "dx").findings["x"].values == ("grade 1", "grade 2", "grade 10")


def test_likely_slips_are_pointed_out():
    assert "'Mild' and 'Mild?'" in read_cases(frame_with(["Mild", "Mild?", "None"]), "dx").notes[0]
    assert "'cum' and 'cúm'" in read_cases(frame_with(["cúm", "cum", "cúm"]), "x").notes[0]


def test_overrides():
    frame = frame_with(["007", "7", "8"])
    assert answers(read_cases(frame, "dx", numbers=["x"])) == [7, 7, 8]
    assert answers(read_cases(frame_with([1, 2, None]), "dx", categories=["x"])) == ["1", "2", None]
    assert list(read_cases(frame, "dx", ignore=["x"]).findings) == ["other"]
    with pytest.raises(InputError, match="Did you mean 'other'"):
        read_cases(frame, "dx", ignore=["othr"])
    with pytest.raises(InputError, match="both --ignore and --number"):
        read_cases(frame, "dx", ignore=["x"], numbers=["x"])


def test_pandas_categories_are_kept():
    frame = frame_with(pd.Categorical([10, 2, None, 2]))
    frame["same"] = pd.Categorical(["k"] * 4)
    frame["band"] = pd.cut([1, 20, 5, 20], [0, 2, 10, 30])
    frame["dx"] = pd.Categorical(["b", "c", "b", "c"], ["a", "b", "c"])
    cases = read_cases(frame, "dx")
    assert cases.findings["band"].values == ("(0, 2]", "(2, 10]", "(10, 30]")
    assert answers(cases) == ["10", "2", None, "2"]
    assert answers(cases, "same") == ["k"] * 4
    assert (cases.diagnoses, cases.labels.tolist()) == (("b", "c"), [0, 1, 0, 1])


def test_blank_diagnoses_are_counted():
    cases = read_cases(pd.DataFrame({"x": ["p", "q", "r", "p"], "dx": [10, 2, None, 2]}), "dx")
    assert cases.diagnoses == ("2", "10")
    assert cases.findings["x"].values == ("p", "q")
    assert cases.left_out == (("1 row (row 4)", "no diagnosis"),)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [(["flu"] * 30, "only one diagnosis"), (np.arange(30) / 4, "a measurement"), (NAMES, "an identifier")],
)
def test_targets_that_are_no_diagnosis(cells, cause):
    with pytest.raises(InputError, match=cause):
        read_cases(frame_with(cells), "x")


def test_labels_given_apart_are_final():
    frame = pd.DataFrame(np.arange(30.0).reshape(30, 1))
    cases = cases_from(frame, ["a", "A", "?"] * 10)
    assert cases.diagnoses == ("?", "A", "a")
    assert cases.labels[:3].tolist() == [2, 1, 0]
    assert cases.findings["0"].numeric
    assert cases_from(frame, np.array(["a"] * 30)).diagnoses == ("a",)


@pytest.mark.parametrize("seed", range(10))
def test_contradictions_equal_brute_force(seed):
    draw = random.Random(seed)
    rows = [[draw.choice([2, 3, None]), draw.choice("pqrs?"), draw.choice("aab")] for _ in range(30)]
    alike = defaultdict(list)
    for case, row in enumerate(rows):
        alike[tuple(row[:2])].append(case)
    expected = [group for group in alike.values() if len({rows[case][2] for case in group}) > 1]
    found = contradictions(read_cases(pd.DataFrame(rows, columns=["x", "y", "dx"]), "dx"))
    assert [group.tolist() for group in found] == expected


def test_c_and_k_are_yes_and_no_under_vietnamese_headers():
    assert answers(read_cases(frame_with(["C", "K"], "Sốt"), "dx"), "Sốt") == ["yes", "no"]
