"""Files that are no documents are read as people save them, or refused with the cause."""

import csv
import io
import json
import os
import subprocess
import sys
import zipfile

import numpy as np
import pytest
import xlsxwriter

import kg
from kg.review_sheet import read_sheet
from kg.settings import Settings, Source
from kg.term_lists import read_terms
from ontoloom.extractors.reading.glossary import read_glossary
from ontoloom.ontology.extension.source import read_source

TERMS = ["wind turbine", "pump, centrifugal", "café table", "3D printer", "C#"]
TABLE = [["Our terms"], [], ["ID", "Term", "Note"], *([str(at), term, "seen; twice"] for at, term in enumerate(TERMS))]


def delimited(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def xlsx(rows):
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
    return content.getvalue()


def ods(rows, more=""):
    """As LibreOffice writes it: empty cells and rows are repeated to the edge of the sheet."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rest = '<table:table-cell table:number-columns-repeated="1000"/></table:table-row>'
    body = "".join(f"<table:table-row>{''.join(map(cell.format, row))}{rest}" for row in rows) + more
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="A">{body}'
            f'<table:table-row table:number-rows-repeated="1048000">{rest}'
            "</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return content.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (path := tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


LISTS = {
    "plain.txt": "\n".join(TERMS),
    "bullets.md": "# Terms\n\n" + "".join(f"- {term}\n" for term in TERMS),
    "numbered.txt": "".join(f"{at}. {term}\r\n" for at, term in enumerate(TERMS, 1)).encode("utf-16"),
    "with-ids.txt": "".join(f"{at}\t{term}\n" for at, term in enumerate(TERMS)),
    "one-column.csv": delimited([["term"], *([term] for term in TERMS)]),
    "unquoted.csv": "\n".join(TERMS),
    "commas.csv": delimited(TABLE),
    "semicolons.CSV": delimited(TABLE, ";").encode("utf-8-sig"),
    "book.xlsx": xlsx(TABLE),
    "book.ods": ods(TABLE),
}


@pytest.mark.parametrize("name", LISTS)
def test_a_term_list_however_it_was_saved(saved, name):
    assert read_terms(saved(name, LISTS[name])) == TERMS


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "pump,machine\nrotor,part\n", "several columns"),
        ("a.csv", 'term,note\n"pump,a\nrotor,b\n', "line 2 is left open"),
        ("a.csv", "term,note\npump, centrifugal,a\n", "more cells than headings"),
        ("a.txt", "pump, rotor, turbine", "one line"),
        ("a.txt", "A paragraph of prose. " * 20, "over 300 characters"),
        ("a.txt", xlsx(TABLE), "not plain text|binary"),
    ],
    ids=range(6),
)
def test_an_ambiguous_term_list_is_refused(saved, name, content, cause):
    with pytest.raises(kg.OntoloomError, match=cause):
        read_terms(saved(name, content))


def test_a_review_sheet_from_libreoffice(saved):
    rows = [["answer", "comment", "id"], ["no", "très bien", "concept:pump"]]
    assert read_sheet(saved("a.ods", ods(rows))) == [dict(zip(*rows, strict=True))]


@pytest.mark.parametrize("header", [[], [["Our glossary"], [], ["Term", "Definition"]]])
def test_a_glossary_in_a_workbook(saved, header):
    rows = [["pump", "A machine that moves water."], ["cafe\u0301", "A place, with tables."]]
    expected = read_glossary(saved("a.csv", delimited(rows)))
    assert read_glossary(saved("a.xlsx", xlsx(header + rows))) == read_glossary(saved("a.ods", ods(rows))) == expected


def test_an_open_quotation_mark_swallows_no_row(saved):
    sheet = 'id,answer,comment\nconcept:a,yes,"two\nlines"\nconcept:b,yes,a 5" pipe\nconcept:c,no,{}\nconcept:d,no,\n'
    assert len(read_sheet(saved("a.csv", sheet.format("fine")))) == 4
    with pytest.raises(kg.OntoloomError, match="line 5 is left open"):
        read_sheet(saved("a.csv", sheet.format('"ask Kim')))
    with pytest.raises(kg.OntoloomError, match="line 2 is left open"):
        read_glossary(saved("a.csv", 'term,definition\npump,"A machine\nrotor,A part\n'))


def test_settings_keep_a_paths_very_characters(tmp_path):
    settings = Settings.load(tmp_path)
    settings.sources[str(tmp_path / "cafe\u0301 \ufb01les\xad")] = Source()
    settings.save(tmp_path)
    assert Settings.load(tmp_path) == settings


def test_unchanged_settings_keep_their_comments(copy):
    path = copy.path / "kg.toml"
    path.write_bytes(content := f"# Ours\n{path.read_text()}".encode("utf-16"))
    assert not copy.build().changed
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('format = "2"', "format must be a whole number"),
        ("version = 1.10", "version must be text in quotes"),
        ("workers = true", "workers must be a whole number"),
        (r'extend = "C:\Users\a.owl"', "single quotes"),
        (r'sources = [{ path = "C:\new\texts" }]', "single quotes"),
        ('[[sources]]\npath = "docs"\nfast = true', "Move it above"),
    ],
)
def test_a_slip_in_the_settings_is_named(saved, content, cause):
    with pytest.raises(kg.OntoloomError, match=cause):
        Settings.load(saved("kg.toml", content).parent)


def test_a_name_that_the_settings_cannot_hold_is_refused(tmp_path):
    settings = Settings.load(tmp_path)
    settings.sources["/caf\udce9.txt"] = Source()
    with pytest.raises(kg.UsageError, match="caf%E9"):
        settings.save(tmp_path)


def test_no_import_reaches_outside_the_ontologys_folder(tmp_path, saved):
    private = saved("private.ttl", '<urn:private> <urn:says> "secret" .')
    (tmp_path / "theirs").mkdir()
    entries = f'<uri name="urn:up" uri="../private.ttl"/><uri name="urn:absolute" uri="{private.as_uri()}"/>'
    saved("theirs/catalog-v001.xml", f"<catalog>{entries}</catalog>")
    names = sorted(["urn:up", "urn:absolute", private.as_uri()])
    imports = ", ".join(f"<{name}>" for name in names)
    source = read_source(saved("theirs/a.ttl", f"<urn:a> <http://www.w3.org/2002/07/owl#imports> {imports} ."))
    assert source.unresolved_imports == names
    assert b"secret" not in source.as_n_triples()


def model(header, shape):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        np.lib.format.write_array_header_1_0(
            start := io.BytesIO(), {"descr": "|u1", "fortran_order": False, "shape": shape}
        )
        for name in ("header.npy", "weights0.npy"):
            archive.writestr(name, start.getvalue() + header)
    return content.getvalue()


HUGE = 3 << 30
CHAIN = {f"t{at}": {"@id": f"t{at + 1}:x/"} for at in range(20_000)}
LONG_PREFIX = f"@prefix a: <http://a/{'x' * 200_000}> ." + "a:a a:b a:c ." * 20_000
FILLED = '<table:table-cell table:number-columns-repeated="9000" office:value-type="float" office:value="1"/>'
REPEATED = ods([], f'<table:table-row table:number-rows-repeated="9000">{FILLED}</table:table-row>')
EXTEND, TERMS_OF, CLASSIFY = ["build", "--extend"], ["tree", "--terms"], ["questions", "classify", "Who?", "--model"]
PAST_A_LIMIT = [
    ("terms.txt", HUGE, TERMS_OF, "limit of 50 MB"),
    ("terms.txt", "a\n" * 500_000, TERMS_OF, "over 200,000 terms"),
    ("query.rq", HUGE, ["query"], "limit of 50 MB"),
    ("sheet.csv", HUGE, ["import"], "limit of 200 MB"),
    ("sheet.ods", REPEATED, ["import"], "20,000,000 cells"),
    ("kg.toml", "a = " + "[" * 100_000, None, "nested"),
    ("kg.toml", "a." * 200_000 + "a = 1", None, "nested"),
    ("curation.txt", "move concept:a under " + "concept:b " * 300_000, None, "limit of 100,000 characters"),
    ("axioms.ttl", "<a> <b> " + "[ <c> " * 100_000, None, "nested more than 200"),
    ("a.ttl", HUGE, EXTEND, "larger than 512 MiB"),
    ("a.ttl", LONG_PREFIX, EXTEND, "200 times its size"),
    ("a.jsonld", json.dumps({"@context": CHAIN, "t0": 1}), EXTEND, "over 2,000 other terms"),
    ("senses.json", "[" * 1_000_000, ["build", "--senses"], "not a file of trained senses"),
    ("model.npz", model(b"x", (10**13,)), CLASSIFY, "is damaged"),
    ("model.npz", model(b"[" * 100_000, (100_000,)), CLASSIFY, "is damaged"),
]


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize(("name", "content", "command", "cause"), PAST_A_LIMIT, ids=range(len(PAST_A_LIMIT)))
def test_input_past_a_limit_is_refused_under_a_cap_on_memory_and_time(copy, name, content, command, cause):
    path = copy.path / name
    path.write_bytes(b"" if content is HUGE else content if isinstance(content, bytes) else content.encode())
    if content is HUGE:
        os.truncate(path, HUGE)
    arguments = [*command, path] if command else ["curate", "list"]
    capped = ["sh", "-c", 'ulimit -v 1500000; ulimit -t 10; exec "$@"', "sh", sys.executable, "-m", "kg", *arguments]
    project = [] if command in (TERMS_OF, CLASSIFY) else ["-p", copy.path]
    done = subprocess.run(
        [*capped, *project], capture_output=True, text=True, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    )
    assert (done.returncode, "Traceback" in done.stderr, cause in done.stderr) == (1, False, True), done.stderr
