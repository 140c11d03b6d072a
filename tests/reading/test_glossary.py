import pytest

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.glossary import glossary_entries, read_glossary

ENTRIES = [("yaw bearing", "A bearing that turns, slowly."), ("più", "Un segno.")]


def entries(path, content, encoding="utf-8"):
    path.write_bytes(content.encode(encoding))
    text = read_glossary(path)
    return [(text[a:b], text[c:d]) for a, b, c, d in glossary_entries(text)]


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("g.csv", 'yaw bearing,"A bearing that turns, slowly."\npiù,Un segno.\n', "utf-8"),
        (
            "g.csv",
            "term,definition\nyaw bearing,A bearing that turns, slowly.\npiù,Un segno.\n",
            "utf-8-sig",
        ),
        (
            "g.CSV",
            "Glossary;\r\n;\r\nTERM;Definition\r\nyaw bearing;A bearing that turns, slowly.\r\n;\r\npiù;Un segno.",
            "cp1252",
        ),
        (
            "g.tsv",
            "id\tdefinition\tterm\n1\tA bearing that turns, slowly.\tyaw bearing\n2\tUn segno.\tpiù\n",
            "utf-16",
        ),
        ("g.txt", "Glossary\n\nyaw bearing: A bearing that\n  turns, slowly.\npiù – Un segno.\n", "utf-8"),
        (
            "g.md",
            "# Terms\n- **yaw bearing**: A bearing that turns, slowly.\n- **più**: Un segno.\n",
            "utf-8",
        ),
        (
            "g.md",
            "| Term | Meaning |\n|---|---|\n| yaw bearing | A bearing that turns, slowly. |\n| più | Un segno. |",
            "utf-8",
        ),
    ],
)
def test_a_glossary_reads_alike_however_it_was_saved(tmp_path, name, content, encoding):
    assert entries(tmp_path / name, content, encoding) == ENTRIES


def test_terms_may_stand_alone(tmp_path):
    assert entries(tmp_path / "g.txt", "rotor\n\nwind turbine \n") == [("rotor", ""), ("wind turbine", "")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("g.csv", "1,rotor,It turns.\n2,hub,It holds.\n", "header row"),
        ("g.txt", "This is a paragraph of ordinary prose that goes on and on, and defines nothing at all.", "too long"),
        ("g.csv", "term,definition\n", "no terms"),
        ("g.pdf", "rotor", "table or a list"),
    ],
)
def test_an_unclear_glossary_is_refused_with_the_cause(tmp_path, name, content, cause):
    with pytest.raises(DocumentError, match=cause):
        entries(tmp_path / name, content)
