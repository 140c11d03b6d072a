"""The taxonomy: TExEval-2 through `kg.arrange`, and the precision of edges and WordNet links on ACTER.

The files in `labels/` are model-labelled random samples of what the product found.
"""

import csv
import random
from pathlib import Path
from statistics import mean

import kg
from benchmarks.term_data import acter
from ontoloom.extractors.findings import Findings
from ontoloom.extractors.roots import UNCLASSIFIED, Root

LABELS = Path(__file__).parent / "labels"
TAXONOMIES = ("environment_eurovoc", "science", "science_eurovoc")
PEERS = {
    "heads alone, en": (0.30, 0.37, 0.25),
    "heads and WordNet, en": (0.32, 0.42, 0.48),
    "heads and OMW, it": (0.29, 0.37, 0.50),
    "TAXI, en, as published": (0.269, 0.367),
    "TAXI with Poincaré, en, as published": (0.309, 0.414),
}


def edge_f1(gold: Path, language: str, name: str) -> float:
    lines = (gold / "texeval2" / language / f"{name}.taxo").read_text(encoding="utf-8").splitlines()
    wanted = {tuple(" ".join(term.lower().split()) for term in line.split("\t")[1:3]) for line in lines if line.strip()}
    terms = sorted({term for edge in wanted for term in edge})
    random.Random(0).shuffle(terms)
    found = {(edge.child, edge.parent) for edge in kg.arrange(terms, lang=language)}
    return 2 * len(found & wanted) / (len(found) + len(wanted))


def edges(findings: Findings) -> set[tuple[str, str]]:
    """An edge to "unclassified concept" claims nothing, so it is counted apart."""
    return {
        (edge.child.label, edge.parent.name if isinstance(edge.parent, Root) else edge.parent.label)
        for edge in findings.taxonomy.edges
        if edge.parent is not UNCLASSIFIED
    }


def links(findings: Findings) -> set[tuple[str, str]]:
    return {(term.label, synset) for term in findings.taxonomy.classes if (synset := findings.meanings.of(term).synset)}


def labelled(name: str) -> dict[tuple[str, str], bool]:
    with (LABELS / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, delimiter="\t")
    return {(term, value): verdict == "1" for term, value, verdict in rows}


def run(gold: Path) -> None:
    print(f"{'TExEval-2, edge F1':40}{'envir.':>9}{'science':>9}{'eurovoc':>9}{'mean':>9}")
    for language in ("en", "it"):
        _row(f"Ontoloom, {language}", [edge_f1(gold, language, name) for name in TAXONOMIES])
    for peer, figures in PEERS.items():
        _row(f"{peer} (*)", figures)
    print("(*) Not measured in this run.")

    print(
        f"\n{'ACTER English, model-labelled':32}{'found':>7}{'labelled':>10}{'right':>7}{'still found':>13}{'right':>7}"
    )
    for domain in ("wind", "corp"):
        findings = Findings(acter(gold, "en", domain).corpus)
        for kind, name, found in (
            ("subclass edges", "taxonomy", edges(findings)),
            ("links", "senses", links(findings)),
        ):
            verdicts = labelled(f"{name}-{domain}")
            kept = [verdict for item, verdict in verdicts.items() if item in found]
            print(
                f"{f'{domain}, {kind}':32}{len(found):7}{len(verdicts):10}{mean(verdicts.values()):7.0%}"
                f"{len(kept):13}{mean(kept or [0]):7.0%}"
            )
        unplaced = sum(edge.parent is UNCLASSIFIED for edge in findings.taxonomy.edges)
        print(
            f"{domain}: {unplaced} of {len(findings.taxonomy.classes)} classes are directly under {UNCLASSIFIED.name!r}"
        )


def _row(name, figures):
    shown = [*figures, mean(figures)] if len(figures) == len(TAXONOMIES) else figures
    print(f"{name:40}{''.join(f'{figure:9.3f}' for figure in shown)}", flush=True)
