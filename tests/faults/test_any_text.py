"""Any text gives exports that parse, and offsets that point at the right words."""

import csv
import io
import json
import re

import networkx
import pyoxigraph
import rdflib
from hypothesis import example, given
from hypothesis import strategies as st
from lxml import etree

import kg
from histories import marks, through_builds
from kg.exporting import _FORMATS
from kg.library import Library, Texts
from texts import PUMPS, TURBINES

SURROGATES = ["\ud800", "\udfff"]
AWKWARD = [
    *SURROGATES,
    *"\0\x0c\x1b\x07\x7f\x85\r\t\n\xa0\xad\u2028\u200b\u200d\ufeff\ufffe\uffff\"'\\<>&%#{}|^`=,;",
    *("\r\n", "\n\n", "\x1b[31m", "]]>", "<!--", "<script>", "&amp;", '"""', "\\u0041", "_:b", "@en", "=SUM(A1)"),
    *(
        "e\u0301\u0323",
        "\u0301",
        "𝔘𝔫𝔦",
        "😀",
        "👩\u200d🔧",
        "\U0010ffff",
        "ﬁ",
        "İ",
        "ß",
        "\u202eabc",
        "טורבינה",
        "توربين",
        "風車",
    ),
]
SENTENCES = re.findall(r"\S[^.]*\.", f"{TURBINES} {PUMPS} John bought a computer from Janice for $1000 in 2020.")
_NOISE = st.lists(st.sampled_from(AWKWARD) | st.characters(exclude_categories=[]), min_size=1, max_size=3).map("".join)


@st.composite
def texts(draw):
    """Real sentences, with noise between and within their words. Each is said twice, so that its words are terms."""
    spoilt = []
    for sentence in draw(st.lists(st.sampled_from(SENTENCES), min_size=4, max_size=7)):
        for at in draw(st.lists(st.integers(0, len(sentence)), min_size=1, max_size=3)):
            sentence = sentence[:at] + draw(_NOISE) + sentence[at:]
        spoilt.append(sentence)
    return " ".join([*spoilt, SENTENCES[0], *spoilt])


def everywhere(odds):
    return " ".join(f"Ac{odd}me bought the wind{odd}mill and a {odd} pump. The wind{odd}mill turns." for odd in odds)


def quads(path):
    format = pyoxigraph.RdfFormat.from_extension(re.sub("owl|xml", "rdf", path.suffix[1:]))
    dataset = pyoxigraph.Dataset(pyoxigraph.parse(path.read_bytes(), format))
    dataset.canonicalize(pyoxigraph.CanonicalizationAlgorithm.UNSTABLE)
    asserted = (str(quad) for quad in dataset if quad.graph_name == pyoxigraph.DefaultGraph())
    return {line for line in asserted if not re.search("/manifest>|owl#version", line)}  # these cover named graphs too


def table(path, delimiter):
    text = re.sub(r"\A(#.*\n)*", "", path.read_bytes().decode())  # SSSOM's metadata
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True))
    assert len(set(map(len, rows))) == 1
    return rows


def check_conllu(path, text):
    rows = [line.split("\t") for line in path.read_bytes().decode().splitlines() if line and line[0] != "#"]
    assert {len(row) for row in rows} == {7}
    for row in rows:
        assert text[slice(*map(int, row[4].removeprefix("TokenRange=").split(":")))] == row[1]


def check_vectors(path):
    header, _, rest = path.read_bytes().partition(b"\n")
    count, width = map(int, header.split())
    if path.suffix == ".vec":
        assert [len(line.split(" ")) for line in rest.decode().splitlines()] == [width + 1] * count
    else:
        assert len(re.findall(rb"(?s)\n?[^ \n]+ .{%d}" % (4 * width), rest)) == count


def check_export(path, text):
    """What an RDF file says; None for the other formats."""
    match path.suffix:
        case ".graphml":
            assert networkx.read_graphml(path).nodes
        case ".neo4j":
            assert all(table(one, ",") for one in path.iterdir())
        case ".csv" | ".tsv":
            assert table(path, "," if path.suffix == ".csv" else "\t")
        case ".tbx":
            assert etree.parse(path).getroot() is not None
        case ".xml" if path.stem == "texts":
            assert "".join(etree.parse(path).find("document").itertext()) == text
        case ".conllu":
            check_conllu(path, text)
        case ".vec" | ".bin":
            check_vectors(path)
        case _:
            return frozenset(quads(path))
    return None


@through_builds(5)
@given(text=texts(), encoding=st.sampled_from(["utf-8", "utf-16"]))
@example(text=everywhere(odd for odd in AWKWARD if odd not in SURROGATES), encoding="utf-8")
@example(text=everywhere(SURROGATES), encoding="utf-8")
def test_exports_parse_and_offsets_match(tmp_path_factory, text, encoding):
    path = tmp_path_factory.mktemp("text")
    # No valid file holds a lone surrogate, but a web page can name one.
    if re.search("[\ud800-\udfff]", text):
        page = "".join(f"&#{ord(character)};" if character != " " else " " for character in text)
        (document := path / "text.html").write_text(f"<p>{page}</p>", encoding="ascii")
    else:
        (document := path / "text.txt").write_bytes(text.encode(encoding))
    project = kg.Project(path / "project")
    assert project.build(document, lang="en", workers=1).sentences
    (entry,) = project.folder.read(Library.load).entries.values()
    stored = Texts(project.folder.texts).read(entry)

    rows = project.query("SELECT * { ?sentence kg:text ?text ; kg:start ?start ; kg:end ?end }")
    assert rows
    assert [row["text"] for row in rows] == [" ".join(stored[row["start"] : row["end"]].split()) for row in rows]
    forms = {term.iri: {"".join(form.lower().split()) for form in term.forms} for term in project.terms()}
    for mark in marks(project)[document.name]:
        words = stored[mark.start : mark.end]
        assert words == words.strip() != ""
        assert mark.kind.name != "TERM" or "".join(words.lower().split()) in forms[mark.iri]

    for part, suffixes in _FORMATS.items():
        graphs = set()
        for suffix in suffixes:
            project.export(target := path / f"{part}{suffix}", part=part)
            graphs.add(check_export(target, stored))
        assert len(graphs - {None}) <= 1, f"the RDF formats of {part} differ"
    assert len(rdflib.Graph().parse(path / "all.owl")) == len(rdflib.Graph().parse(path / "all.ttl"))
    assert json.loads(project.answer("SELECT * { ?s ?p ?o }").body)["results"]["bindings"]
