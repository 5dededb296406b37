"""Every shape of symptom table gives the same yes/no findings, to learn from and against a rule file."""

import json
import random
from itertools import permutations

import pandas as pd
import pytest

from whydx.kb.errors import InputError
from whydx.kb.model import Diagnosis, Finding, KnowledgeBase
from whydx.kb.tables import cases_for, cases_from, read_answers, read_cases

SYMPTOMS = ["cough", "fever", "joint pain", "nausea", "rash", "sore throat"]
DRAW = random.Random(5)
HAD = [DRAW.sample(SYMPTOMS, DRAW.randint(1, 4)) for _ in range(40)]
AGES = [DRAW.randint(18, 80) for _ in HAD]
LABELS = [DRAW.choice(["cold", "flu"]) for _ in HAD]
EXPECTED = [
    {"age": age, **{name: "yes" if name in had else "no" for name in SYMPTOMS}}
    for age, had in zip(AGES, HAD, strict=True)
]


def wide(columns):
    return pd.DataFrame({"age": AGES, **columns, "dx": LABELS})


def boxes(header, yes, no):
    return wide({header.format(s): [yes.format(s) if s in had else no for had in HAD] for s in SYMPTOMS})


def slots(header):
    return wide({header.format(n + 1): [had[n] if n < len(had) else None for had in HAD] for n in range(4)})


def long(owner="patient_id", header="symptom"):
    rows = [(f"P{n}", s, AGES[n], LABELS[n]) for n, had in enumerate(HAD) for s in had]
    return pd.DataFrame(rows, columns=[owner, header, "age", "dx"])


def long_with_answers():
    rows = [(n + 1, s, int(s in had), AGES[n], LABELS[n]) for s in SYMPTOMS for n, had in enumerate(HAD)]
    return pd.DataFrame(rows, columns=["ID", "symptom", "present", "age", "dx"])


def long_written_once():
    frame = long().astype(object)
    frame.loc[frame["patient_id"].duplicated(), ["patient_id", "age", "dx"]] = None
    return frame


def redcap_forms():
    forms = boxes("sx___{}", "1", "0").assign(age=None, dx=None, redcap_repeat_instance=1, visit_complete=2)
    frame = pd.concat([wide({}), forms]).sort_index(kind="stable")
    return frame.rename_axis("record_id").reset_index()


SHAPES = {
    "commas": wide({"Which symptoms?": [", ".join(had) for had in HAD]}),
    "semicolons": wide({"Q3": ["".join(f"{name};" for name in had) for had in HAD]}),
    "typed by hand": wide({"Triệu chứng": [DRAW.choice([",", "; ", " ,  "]).join(had) + "." for had in HAD]}),
    "underscores here and there": wide(
        {
            "symptoms": [
                ", ".join(had).replace("e t", ("e t", "e_t", "e _t")[n % 3]) for n, had in enumerate(HAD)
            ]
        }
    ),
    "python lists": wide({"symptoms": HAD}),
    "json": wide({"symptoms": [json.dumps(had, separators=(",", ":")) for had in HAD]}),
    "database arrays": wide(
        {"sx": ["{" + ",".join(f'"{s}"' if " " in s else s for s in had) + "}" for had in HAD]}
    ),
    "bullets": wide({"symptoms": ["\n".join(f"- {name}" for name in had) for had in HAD]}),
    "numbered lines": wide({"Q3": ["\n".join(f"{n}. {s}" for n, s in enumerate(had, 1)) for had in HAD]}),
    "header without accents": wide({"Ly do kham": [" + ".join(had) for had in HAD]}),
    "dashes": wide({"Triệu chứng": [" - ".join(had) for had in HAD]}),
    "denials": wide({"symptoms": [", ".join(had if "fever" in had else [*had, "no fever"]) for had in HAD]}),
    "main and other": wide(
        {"Chief complaint": [h[0] for h in HAD], "Other symptoms": [", ".join(h[1:]) for h in HAD]}
    ),
    "main and other slots": slots("Other symptom {}").rename(columns={"Other symptom 1": "Main symptom"}),
    "lettered slots": slots("{}").rename(columns={str(n): f"Symptom {c}" for n, c in enumerate("ABCD", 1)}),
    "a column for each choice": wide(
        {f"Q2_{n}": [s if s in had else None for had in HAD] for n, s in enumerate(SYMPTOMS)}
    ),
    "qualtrics": boxes("Which symptoms? - Selected Choice - {}", "{}", None),
    "long with codes": long()
    .assign(symptom_code=lambda f: f.symptom.map(SYMPTOMS.index).map("R{}".format))
    .iloc[:, [0, 4, 1, 2, 3]],
    "long with results": long_with_answers().replace({"present": {0: "Âm tính", 1: "Dương tính"}}),
    "slots": slots("Symptom_{}"),
    "slots of any name": slots("Problem {}"),
    "long": long(),
    "long of any name": long("who", "item"),
    "long with an empty column": long().assign(**{"": None}),
    "long with answers": long_with_answers(),
    "long written once": long_written_once(),
    "ticks": boxes("{}", "x", None),
    "ones and blanks": boxes("{}", "1", None),
    "own names": boxes("{}", "{}", None),
    "zero and one": boxes("{}", "1", "0"),
    "redcap": boxes("Symptoms (choice={})", "Checked", "Unchecked").assign(**{"Complete?": "Complete"}),
    "redcap forms": redcap_forms(),
    "google grid": boxes("Do you have: [{}]", "Yes", "No"),
}


@pytest.fixture(params=["frame", "csv"])
def saved(request, tmp_path):
    def save(frame):
        if request.param == "frame":
            return frame
        frame.to_csv(tmp_path / "cases.csv", index=False)
        return tmp_path / "cases.csv"

    return save


def answers(cases):
    return [cases.answers(case) for case in range(len(cases))]


def rules_for(cases, **more):
    diagnoses = {name: Diagnosis(name) for name in cases.diagnoses}
    return KnowledgeBase(cases.findings, diagnoses, (), target="dx", learned=cases.recorded, **more)


def test_choices_under_one_question_and_an_unnamed_row_of_totals(tmp_path):
    rows = [
        [age, *(s if s in had else "" for s in SYMPTOMS), dx]
        for age, had, dx in zip(AGES, HAD, LABELS, strict=True)
    ]
    head = [["age", "Which symptoms?", *[""] * 5, "dx"], ["Open-Ended Response", *SYMPTOMS, "Response"]]
    pd.DataFrame([*head, *rows, ["", *range(11, 17), 40]]).to_csv(
        tmp_path / "a.csv", index=False, header=False
    )
    assert answers(read_cases(tmp_path / "a.csv", "dx")) == EXPECTED


@pytest.mark.parametrize("values", [["R50 - fever", "R05 - cough"], ["[0, 2]", "[2, 4]", "[4, 6]", "[6, 8]"]])
def test_what_only_looks_like_a_list(values):
    cases = read_cases(wide({"Complaint" if len(values) == 2 else "x": (values * 20)[:40]}), "dx")
    assert len(cases.findings) == 2


def test_a_few_mixtures_of_what_is_also_seen_alone():
    cells = ["Không", "THA", "ĐTĐ", "Hen", "THA", "Hen", "THA, ĐTĐ", "THA; Hen"] * 5
    assert list(read_cases(wide({"Bệnh nền": cells}), "dx").findings) == ["age", "Hen", "THA", "ĐTĐ"]


def test_choices_among_other_numbered_questions(saved):
    frame = SHAPES["a column for each choice"].assign(Q2_9=None, Q3=["dry", "wet"] * 20)
    assert list(read_cases(saved(frame), "dx").findings) == ["age", "Q3", *SYMPTOMS]


def test_the_findings_of_two_sides_stay_apart():
    draw = random.Random(1)
    sides = {
        f"{side} eye findings": draw.choices(["red", "dry", "itchy", "clear"], k=40)
        for side in ("Left", "Right")
    }
    assert list(read_cases(wide(sides), "dx").findings) == ["age", *sides]


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_cases(saved, shape):
    table = saved(SHAPES[shape])
    cases = read_cases(table, "dx")
    assert answers(cases) == EXPECTED
    assert [cases.diagnoses[label] for label in cases.labels] == LABELS
    assert sorted(cases.symptoms) == SYMPTOMS
    assert {cases.findings[name].values for name in SYMPTOMS} == {("no", "yes")}
    assert answers(cases_for(table, rules_for(cases), "dx")) == EXPECTED
    assert answers(read_cases(table, "dx", kb=rules_for(cases))) == EXPECTED


@pytest.mark.parametrize("shape", SHAPES)
def test_rules_from_one_shape_read_every_other(saved, shape):
    kb = rules_for(read_cases(SHAPES["commas"], "dx"), opening="What is the trouble?")
    (batch,) = read_answers(saved(SHAPES[shape].drop(columns="dx")), kb)
    assert len(batch.cases) == len(batch.table) == len(SHAPES[shape])
    assert answers(batch.cases.take(batch.first)) == EXPECTED


@pytest.mark.parametrize("shape", ["commas", "slots", "ticks", "ones and blanks"])
def test_one_row_reads_as_it_does_among_many(shape):
    frame = SHAPES[shape]
    kb = rules_for(read_cases(frame, "dx"))
    assert [next(read_answers(frame[row : row + 1], kb)).cases.answers(0) for row in range(8)] == EXPECTED[:8]


def test_a_blank_among_written_answers_stays_unknown():
    kb = rules_for(read_cases(SHAPES["zero and one"], "dx"), opening="What is the trouble?")
    frame = pd.DataFrame({"fever": [1], "cough": [None], "rash": [None]})
    assert next(read_answers(frame, kb)).cases.answers(0) == {"fever": "yes"}


def test_a_list_says_nothing_of_what_had_a_column_of_its_own():
    frame = SHAPES["commas"].assign(smoker=["yes", "no"] * 20)
    cases = read_cases(frame, "dx")
    assert "smoker" not in cases.symptoms
    assert answers(cases_for(SHAPES["commas"], rules_for(cases), "dx")) == EXPECTED


def test_an_empty_list_is_no_symptom_and_an_unknown_one_is_unknown():
    frame = pd.DataFrame({"symptoms": ["a b, c", "c", "", "none", "n/a"], "dx": list("xyxyx")})
    cases = read_cases(frame, "dx")
    assert [a.get("c") for a in answers(cases)] == ["yes", "yes", "no", "no", None]
    assert answers(cases_for(frame, rules_for(cases), "dx")) == answers(cases)


def test_a_comma_within_a_name():
    lists = ["Pain, chest; Fever", "Fever; Pain, back", "Pain, chest", "Rash (red, raised); Fever"]
    cases = read_cases(pd.DataFrame({"symptoms": lists, "dx": list("xyxy")}), "dx")
    assert list(cases.findings) == ["Fever", "Pain, back", "Pain, chest", "Rash (red, raised)"]


def test_a_history_is_kept_apart_from_the_symptoms():
    frame = SHAPES["commas"].assign(**{"Family history": [", ".join(had) for had in reversed(HAD)]})
    cases = read_cases(frame, "dx")
    assert sorted(cases.symptoms) == SYMPTOMS
    assert cases.answers(0)["Family history: fever"] == EXPECTED[-1]["fever"]
    assert answers(cases_for(frame, rules_for(cases), "dx")) == answers(cases)
    assert answers(cases_for(SHAPES["commas"], rules_for(cases), "dx")) == EXPECTED


@pytest.mark.parametrize(
    "columns",
    [
        {"smokes": ["Yes, daily", "Yes, sometimes", "No, never", "No"] * 10},
        {"status": ["Married, spouse absent", "Married, together", "Single", "Widowed"] * 10},
        {f"Symptom {n}": [DRAW.choice(["mild", "moderate", "severe"]) for _ in HAD] for n in (1, 2, 3)},
    ],
)
def test_what_only_resembles_a_list(columns):
    assert list(read_cases(wide(columns), "dx").findings) == ["age", *columns]


def test_repeat_visits_are_not_one_case():
    frame = wide({"patient": [n // 4 for n in range(40)], "main symptom": [had[0] for had in HAD]})
    cases = read_cases(frame, "dx")
    assert (len(cases), list(cases.findings)) == (40, ["age", "main symptom"])
    assert cases.patients.tolist() == frame["patient"].tolist()


def test_options_overrule_the_shape():
    few = pd.DataFrame({"q": ["1;2", "2", "1;3", "2"], "dx": list("xyxy")})
    assert list(read_cases(few, "dx", symptoms=["q"]).findings) == ["q: 1", "q: 2", "q: 3"]
    assert "Symptom_2" in read_cases(SHAPES["slots"], "dx", categories=["Symptom_1"]).findings
    assert len(read_cases(long(), "dx", categories=["symptom"])) == len(long())
    assert "rash" not in read_cases(SHAPES["commas"], "dx", ignore=["RASH"]).findings
    with pytest.raises(InputError, match="Did you mean 'rash'"):
        read_cases(SHAPES["commas"], "dx", ignore=["rashh"])


def test_measurements_with_some_flags_are_no_symptom_table():
    frame = SHAPES["zero and one"].assign(**{name: [DRAW.random() for _ in HAD] for name in "pqrs"})
    assert read_cases(frame, "dx").symptoms == ()


def test_the_python_classes_get_a_case_for_each_row():
    frame = long()
    cases = cases_from(frame.drop(columns="dx"), frame["dx"])
    assert answers(cases) == [EXPECTED[int(name[1:])] for name in frame["patient_id"]]
    assert len(set(cases.patients)) == len(HAD)


@pytest.mark.parametrize("shape", ["list", "pairs"])
def test_one_row_for_each_disease(shape):
    names = ["".join(letters) + "itis" for letters in permutations("abcd")]
    frame = pd.DataFrame(
        {"Disease": names, "Symptom": [[*had, f"sign of {n}"] for n, had in zip(names, HAD, strict=False)]}
    )
    cases = read_cases(frame.explode("Symptom") if shape == "pairs" else frame, "Disease")
    assert cases.sizes.tolist() == [1] * 24
    assert len(cases.findings) == len(SYMPTOMS) + 24


def test_several_diagnoses_in_one_cell_are_pointed_out():
    cases = read_cases(SHAPES["commas"].assign(dx=["flu; cold", *LABELS[1:]]), "dx")
    assert "flu; cold" in cases.diagnoses
    assert any("cell C2: several diagnoses" in note for note in cases.notes)


@pytest.mark.parametrize("values", [("0", "1"), ("False", "True"), ("yes", "no"), ("Không", "Có")])
def test_any_yes_no_finding_takes_any_spelling(values):
    finding = Finding("fever", values)
    kb = KnowledgeBase({"fever": finding}, {}, ())
    for frame in (
        {"fever": [True, False]},
        {"fever": [1.0, 0.0]},
        {"fever": ["x", ""]},
        {"signs": ["fever", ""]},
    ):
        read = next(read_answers(pd.DataFrame(frame), kb)).cases
        assert answers(read) == [{"fever": finding.present}, {"fever": finding.absent}]


def measurements(header, items):
    rows = [(n, item, value(n), LABELS[n]) for n in range(len(HAD)) for item, value in items.items()]
    return pd.DataFrame(rows, columns=["subject_id", *header, "dx"])


@pytest.mark.parametrize("header", [("item", "value"), ("finding", "x"), ("Chỉ số", "Giá trị")])
def test_a_row_for_each_patient_and_measurement_is_refused(saved, header):
    items = {"age": AGES.__getitem__} | {s: lambda n, s=s: EXPECTED[n][s] for s in SYMPTOMS}
    table = saved(measurements(header, items))
    with pytest.raises(InputError, match="a column of its own"):
        read_cases(table, "dx")
    with pytest.raises(InputError, match="a column of its own"):
        cases_for(table, rules_for(read_cases(SHAPES["commas"], "dx")), "dx")
    assert len(read_cases(table, "dx", categories=header[:1])) == 7 * len(HAD)


def test_a_row_for_each_test_is_refused_but_not_one_for_each_visit():
    for header, tests in {
        "x": {"sodium": lambda n: f"{130 + n % 15} mM", "potassium": lambda n: f"{3 + n / 20} mM"},
        "test": {"urine": lambda n: ("clear", "cloudy")[n % 2], "smear": lambda n: ("yes", "no")[n % 2]},
    }.items():
        with pytest.raises(InputError, match=f"which '{header}' names"):
            read_cases(measurements((header, "result"), tests), "dx")
    visits = {"before": lambda n: 130 + n, "after": lambda n: 120 + n}
    assert len(read_cases(measurements(("when", "result"), visits), "dx")) == 2 * len(HAD)


def test_a_finding_with_underscores_is_listed_in_any_spelling():
    kb = rules_for(
        read_cases(wide({"symptoms": [", ".join(had).replace("e t", "e_t") for had in HAD]}), "dx")
    )
    frame = pd.DataFrame({"symptoms": ["sore throat", "rash, sore _throat", "Sore_throat", "none_of_these"]})
    cases = next(read_answers(frame, kb)).cases
    assert [case["sore_throat"] for case in answers(cases)] == ["yes", "yes", "yes", "no"]
    assert not any("passed over" in note for note in cases.notes)


CODES = [" ".join(name.replace(" ", "_") for name in had) for had in HAD]


@pytest.mark.parametrize("header", ["symptoms", "Q3"])
def test_codes_parted_by_spaces(saved, header):
    frame = wide({header: CODES, "patient": [n // 2 for n in range(40)]})
    read = answers(read_cases(saved(frame), "dx"))
    assert [{name.replace("_", " "): said for name, said in case.items()} for case in read] == EXPECTED
    kb = rules_for(read_cases(SHAPES["commas"], "dx"))
    assert [next(read_answers(frame[row : row + 1], kb)).cases.answers(0) for row in range(8)] == EXPECTED[:8]


def test_words_that_are_all_seen_alone_are_parted_by_spaces():
    names = ["cough", "fever", "nausea", "rash"]
    cells = [*names, *map(" ".join, permutations(names, 2)), "not asked", "no symptoms", "", "none"] * 2
    assert list(read_cases(wide({"symptoms": cells}), "dx").findings) == ["age", *names]


def test_codes_that_columns_repeat_count_once():
    frame = boxes("symptoms/{}", "1", "0").assign(symptoms=CODES)
    assert len(read_cases(frame, "dx").findings) == 1 + len(SYMPTOMS)


def test_spaces_that_may_be_within_a_name_part_nothing():
    sites = [f"{side} {part}" for side in ("left", "right") for part in ("arm", "leg", "hip", "eye")]
    assert list(read_cases(wide({"Complaint": sites * 5}), "dx").findings) == ["age", "Complaint"]
    for options in {}, {"symptoms": ["symptoms"]}:
        cases = read_cases(wide({"symptoms": [" ".join(had) for had in HAD]}), "dx", **options)
        assert "put commas between them" in cases.left_out[0][1]
