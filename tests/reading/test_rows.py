"""Tables as people save them: a document a row."""

import csv
import io
import json
import time
import zipfile

import pytest
import xlsxwriter

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading import read_file, tables
from ontoloom.extractors.reading.contents import NoDocuments

TEXTS = {
    "A1": "The rotor, which has three blades, turns the main shaft.",
    "1234567": 'The so-called "nacelle" holds the gearbox; the café is far below.\nIt weighs 80 tonnes.',
    "A3": "Offshore turbines stand on steel foundations.",
}
TABLE = [["id", "year", "report"], *([name, "2020", text] for name, text in TEXTS.items())]
ROTOR, _, OFFSHORE = TEXTS.values()


@pytest.fixture
def rows(tmp_path):
    def rows(name, content, *columns):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(tmp_path / name, columns)

    return rows


def texts(found):
    return {part.name: part.text for part in found.parts}


def delimited(table, **options):
    csv.writer(output := io.StringIO(), **options).writerows(table)
    return output.getvalue()


def workbook(hidden=(), at=(0, 0), **sheets):
    with xlsxwriter.Workbook(output := io.BytesIO(), {"strings_to_numbers": True, "in_memory": True}) as book:
        for name, table in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in table.items() if isinstance(table, dict) else enumerate(table):
                sheet.write_row(at[0] + number, at[1], row)
            if name in hidden:
                sheet.hide()
    return output.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    "above",
    [[], [["Reports of the year, as the site's engineers wrote them"], []], [["Reports", "", ""], ["Year", "2020"]]],
)
def test_a_table_reads_alike_however_it_was_saved(rows, encoding, delimiter, above):
    table = [*above, *TABLE[:2], [], ["", "", ""], *TABLE[2:], TABLE[0]]
    found = rows("a.CSV", delimited(table, delimiter=delimiter).encode(encoding))
    assert (texts(found), found.losses) == (TEXTS, [])


@pytest.mark.parametrize(
    "content",
    [
        f"text\n{ROTOR}\n{OFFSHORE}\n",
        f"Comment\n{ROTOR}\n{OFFSHORE}\n",
        f"{ROTOR}\n{OFFSHORE}\n",
        f'7,"{ROTOR}"\n8,{OFFSHORE}\n',
        f'sep=;\nn;text\n7;"{ROTOR}"\n8;{OFFSHORE}',
        f',text\n0,"{ROTOR}"\n1,{OFFSHORE}',
        f'Reports, all sites\nID,report\nNorth,"{ROTOR}"\nSouth,{OFFSHORE}',
        f'Time,What did you see on your last visit to the site?\n9:15,"{ROTOR}"\n9:20,{OFFSHORE}',
        f'id, text\n7, "{ROTOR}" \n8, {OFFSHORE}\n9,\n',
    ],
    ids=range(9),
)
def test_no_row_is_taken_for_a_header_nor_a_header_for_a_row(rows, content):
    found = rows("a.csv", content)
    assert (list(texts(found).values()), found.losses) == ([ROTOR, OFFSHORE], [])


def test_inserting_a_row_renames_no_other_and_twins_are_told_apart(rows):
    before = texts(rows("a.csv", delimited([["text"], [ROTOR], [ROTOR]])))
    assert len(before) == 1
    assert before.items() < texts(rows("a.csv", delimited([["text"], [OFFSHORE], [ROTOR]]))).items()
    shared = texts(rows("a.csv", delimited([["id", "text"], ["a/b", ROTOR], ["a/b", OFFSHORE], ["..", ROTOR]])))
    assert [name.partition("~")[0] for name in shared] == ["a%2Fb", "a%2Fb", "%2E%2E"]


def test_an_ambiguous_table_lists_its_columns(rows):
    content = delimited([["id", "Title", "Abstract"], ["7", ROTOR, OFFSHORE]])
    with pytest.raises(DocumentError, match=r"any of 'Title', 'Abstract'.*--text-column.*'id', 'Title', 'Abstract'"):
        rows("a.csv", content)
    with pytest.raises(DocumentError, match=r"no column 'body'.*'id', 'Title', 'Abstract'"):
        rows("a.csv", content, "body")
    assert texts(rows("a.csv", content, " abstract")) == texts(rows("a.csv", content, "3")) == {"7": OFFSHORE}
    assert texts(rows("a.csv", content, "title", "abstract")) == {"7": f"{ROTOR}\n\n{OFFSHORE}"}


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('B,2020,"The quotation mark is never closed', "quotation mark"),
        ("B,2020,The comma, alas, is not quoted", "too many cells"),
        ("the rest of a line that was broken", "too few cells"),
    ],
)
def test_a_bad_row_costs_only_itself(rows, bad, cause):
    found = rows("a.csv", delimited(TABLE[:2]) + bad + "\n" + delimited(TABLE[2:]))
    assert texts(found) == TEXTS
    assert [(loss.partition(":")[0], cause in loss) for loss in found.losses] == [("Line 3", True)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("time;speed\n12:00;3,5\n12:10;4,1\n", "No column holds prose"),
        (f"Term,Definition\nturbine,{OFFSHORE}\n", "--glossary"),
        (f"id,term,frequency,head,kind,score,definition\n1,a,2,a,concept,1,{OFFSHORE}\n", "Ontoloom wrote"),
    ],
)
def test_other_tables_hold_no_documents(rows, content, cause):
    with pytest.raises(NoDocuments, match=cause):
        rows("a.csv", content)


def test_each_shown_sheet_is_a_table_and_rows_know_their_numbers(rows):
    sheets = {"North": [["Reports"], [], *TABLE], "Speeds": [["x", "y"], ["1", "2"]], "Old": TABLE, "Empty": []}
    found = rows("a.xlsx", workbook(hidden=["Old"], at=(2, 1), **sheets))
    assert texts(found) == {f"North/{name}": text for name, text in TEXTS.items()}
    assert ([part.number for part in found.parts], found.losses) == ([6, 7, 8], [])


def test_an_opendocument_spreadsheet(rows):
    cell = '<t:table-cell o:value-type="string"><x:p>{}</x:p></t:table-cell>'
    body = "".join(f"<t:table-row>{''.join(map(cell.format, row))}</t:table-row>" for row in TABLE[:2])
    content = (
        f'<o:document-content><o:body><o:spreadsheet><t:table t:name="S">{body}</t:table></o:spreadsheet></o:body>'
    )
    for short, long in (("t", "table"), ("o", "office"), ("x", "text")):
        content = content.replace(f"{short}:", f"{long}:")
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", content + "</office:document-content>")
    assert texts(rows("a.ods", output.getvalue())) == {"S/A1": ROTOR}


def test_workbooks_past_a_limit_or_damaged_are_refused(rows, monkeypatch):
    with pytest.raises(DocumentError, match="1,048,576 rows by 61 columns, over the limit"):
        rows("a.xlsx", workbook(Sparse={0: ["text"], 1: [ROTOR], 1_048_575: [""] * 60 + ["x"]}))
    with pytest.raises(DocumentError, match="truncated"):
        rows("a.xlsx", workbook(North=TABLE)[:-200])
    monkeypatch.setattr(tables, "MAX_WORKBOOK_BYTES", 1000)
    with pytest.raises(DocumentError, match="unpacks to more than the limit"):
        rows("a.xlsx", workbook(North=TABLE))


def test_json_lines(rows):
    lines = [
        json.dumps({"id": 12345678901234567890, "page": {"body": [ROTOR, OFFSHORE]}, "score": 0.5}),
        '{"id": 2, "page": {"bo',
        "",
        "[" * 100_000,
        '{"page": {"body": "The rotor\u2028turns the \\ud800main\\u0000shaft."}, "id": "x"}',
        '{"id": 4, "page": null}',
    ]
    found = rows("a.jsonl", "\r\n".join(lines))
    assert texts(found) == {"12345678901234567890": f"{ROTOR}\n\n{OFFSHORE}", "x": "The rotor\nturns the  main shaft."}
    assert [loss[:14] for loss in found.losses] == ["Line 2: not a ", "Line 4: nested"]
    with pytest.raises(DocumentError, match="not JSON Lines"):
        rows("a.jsonl", json.dumps([{"text": ROTOR}], indent=1))


def test_many_rows_take_linear_time_though_half_are_bad(rows):
    def seconds(count):
        content = "id,text\n" + "".join(f'{n},"{ROTOR}"\n{n}b,"{OFFSHORE}\n' for n in range(count))
        began = time.process_time()
        assert len(rows("a.csv", content).parts) == count
        return time.process_time() - began

    assert seconds(25_000) < 30 * seconds(2_500)
