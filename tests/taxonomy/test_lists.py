import subprocess
import sys

import pytest

import kg

TERMS = ["Wind Turbine", "offshore wind turbines", "turbine", "metal", "copper", "artificial heart", "heart"]
EDGES = {("offshore wind turbines", "Wind Turbine"), ("Wind Turbine", "turbine"), ("copper", "metal")}


def pairs(terms, lang="en"):
    return {(edge.child, edge.parent) for edge in kg.arrange(terms, lang=lang)}


def tree(*arguments):
    command = [sys.executable, "-m", "kg", "tree", "--terms", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_parents_are_the_users_own_terms_in_any_order():
    assert pairs(TERMS) == pairs(TERMS[::-1]) == EDGES


@pytest.mark.parametrize(
    ("lang", "child", "parent", "others"),
    [
        ("en", "cost of pollution", "cost", ["pollution"]),
        ("en", "food chemistry", "food science", ["science"]),
        ("en", "crafts", "arts and crafts", []),
        ("it", "gestione dei rifiuti urbani", "gestione dei rifiuti", ["gestione", "rifiuti"]),
        ("it", "energie rinnovabili", "energia", []),
        ("it", "fotochimica", "chimica", []),
        ("fr", "cuivre", "métal", ["substance"]),
        ("es", "energía eólica", "energía", []),
        ("pt", "resíduos perigosos", "resíduo", []),
        ("de", "Windkraftanlage", "Anlage", ["Wind"]),
        ("nl", "rotorblad", "blad", ["rotor"]),
    ],
)
def test_each_kind_of_evidence(lang, child, parent, others):
    assert {above for below, above in pairs([child, parent, *others], lang) if below == child} == {parent}


def test_the_language_is_detected():
    terms = ["inquinamento delle acque", "inquinamento", "gestione dei rifiuti", "rifiuti", "acque"]
    assert pairs(terms, None) == {("inquinamento delle acque", "inquinamento")}


def test_an_untidy_file(tmp_path):
    lines = [f"  {term}\t" for term in TERMS] + ["", "WIND   TURBINE", "copper"]
    (tmp_path / "terms.txt").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    printed = tree(tmp_path / "terms.txt", "--format", "tsv").stdout
    assert {tuple(line.split("\t")) for line in printed.splitlines()} == EDGES


def test_a_missing_file_is_named(tmp_path):
    done = tree(tmp_path / "absent.txt")
    assert done.returncode == 1
    assert "absent.txt" in done.stderr


def test_an_empty_list_is_refused():
    with pytest.raises(kg.UsageError, match="no terms"):
        kg.arrange("\n \n")
