"""A made-up clinic table, and ways to save it."""

import random

import openpyxl

HEADER = ["Mã BN", "Thân nhiệt", "Ho", "Pain", "Chẩn đoán"]
TARGET = "Chẩn đoán"


def clinic(size=40):
    draw = random.Random(1)
    return [
        [
            f"BN{case:03}",
            "" if case % 9 == 4 else f"{draw.uniform(36, 40):.1f}",
            draw.choice(["Có", "Không"]),
            draw.choice(["None", "Mild", "Severe"]),
            draw.choice(["cúm", "cảm lạnh", "dị ứng"]),
        ]
        for case in range(1, size + 1)
    ]


def as_text(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


def save(folder, text, name="cases.csv", encoding="utf-8"):
    path = folder / name
    path.write_bytes(text.encode(encoding))
    return path


def save_workbook(folder, edit=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(sheet)
    book.save(folder / "cases.xlsx")
    return folder / "cases.xlsx"


def content(cases):
    """All that learning sees."""
    answers = [cases.answers(case) for case in range(len(cases))]
    return list(cases.findings.values()), cases.diagnoses, cases.labels.tolist(), answers
