import csv
import io

import pytest
import xlsxwriter

import kg
from curation_checks import words
from kg.review_sheet import read_sheet

ANSWERS = {
    "concept:impeller": {"answer": "Yes", "comment": "très bien; sûr"},
    "concept:gearbox": {"answer": " NO "},
    "concept:pump": {"answer": "?", "comment": "ask Kim"},
    "concept:rotor-blade": {"answer": "no", "better label": "aerofoil"},
    "concept:centrifugal-pump rdfs:subClassOf concept:pump": {"better parent": "Turbines"},
}
DECISIONS = [
    "accept concept:impeller",
    'rename concept:rotor-blade to "aerofoil"',
    "add concept:centrifugal-pump rdfs:subClassOf concept:turbine",
    "reject concept:centrifugal-pump rdfs:subClassOf concept:pump",
    "reject concept:gearbox",
]


def answered(project, path, answers):
    project.review(path)
    rows = [row | answers.get(row["id"], {}) for row in read_sheet(path)]
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def save(path, rows, delimiter=",", encoding="utf-8"):
    if path.suffix == ".xlsx":
        with xlsxwriter.Workbook(path) as book:
            book.add_worksheet("Notes").write(0, 0, "Checked in May")
            sheet = book.add_worksheet()
            for at, row in enumerate(rows):
                sheet.write_row(at + 1, 1, row)
    else:
        csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
        path.write_bytes(text.getvalue().encode(encoding))
    return path


@pytest.mark.parametrize(
    ("name", "delimiter", "encoding"),
    [("a.csv", ",", "utf-8"), ("a.CSV", ";", "cp1252"), ("a.txt", "\t", "utf-16"), ("a.xlsx", "", "")],
)
def test_a_sheet_comes_back_however_it_was_saved(small, tmp_path, name, delimiter, encoding):
    header, *rows = answered(small, tmp_path / ("out.csv" if delimiter else "out.xlsx"), ANSWERS)
    table = [["Review, by Kim"], [], [cell.upper() for cell in header], *sorted(rows), [""] * len(header)]
    records = small.import_file(save(tmp_path / name, [row[::-1] for row in table], delimiter, encoding))
    assert words(records) == DECISIONS
    assert records[0].comment.endswith("très bien; sûr")
    assert {record.state for record in records} == {"applied"}


def test_a_cross_is_a_tick_unless_it_could_be_either(small, tmp_path):
    rows = answered(small, tmp_path / "out.csv", {"concept:pump": {"answer": "X"}})
    assert words(small.import_file(save(tmp_path / "a.csv", rows))) == ["accept concept:pump"]
    mixed = {
        "concept:rotor-blade": {"answer": "x"},
        "concept:gearbox": {"answer": "OK"},
        "concept:impeller": {"answer": "hm"},
    }
    with pytest.raises(kg.OntoloomError) as refusal:
        small.import_file(save(tmp_path / "a.csv", answered(small, tmp_path / "out.csv", mixed)))
    assert "could mean yes or no" in str(refusal.value)
    assert "“impeller” a concept of this field?: the answer 'hm'" in str(refusal.value)
    assert words(small.decisions()) == ["accept concept:pump"]


def test_an_answered_sheet_is_not_overwritten(small, tmp_path):
    path = save(tmp_path / "out.csv", answered(small, tmp_path / "out.csv", ANSWERS))
    with pytest.raises(kg.OntoloomError, match="someone's work"):
        small.review(path)


@pytest.mark.parametrize(("name", "content"), [("a.xlsx", b"PK\x03\x04cut"), ("a.xls", b"text"), ("a.csv", b"a,b\n")])
def test_what_is_no_sheet_is_refused(small, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(kg.OntoloomError, match=name):
        small.import_file(tmp_path / name)
