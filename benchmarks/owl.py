"""The OWL and SKOS exports of the English ACTER corpora, judged by the OWL API, HermiT and SKOS's conditions."""

import os
import tempfile
import time
from pathlib import Path

import pyoxigraph

import kg
from ontoloom.extractors.resources import cache_directory
from tests.owl_tools import is_consistent, profile_violations
from tests.skos_integrity import breaches

DOMAINS = ("corp", "equi", "wind")
EXPORTS = {
    "ontology": {},
    "all": {"part": "all"},
    "filtered": {"part": "all", "min_confidence": 0.7, "max_classes": 200},
}


def run(gold: Path) -> None:
    print("HermiT's seconds are those of owlready2's `sync_reasoner`, with loading.")
    for domain in DOMAINS:
        project = kg.Project(cache_directory() / "benchmark-projects" / domain)
        summary = project.build(gold / "acter/en" / domain / "texts", lang="en")
        print(f"\n{domain}: {summary.classes:,} classes of the domain, {summary.triples:,} triples")
        print(f"  {'':10}{'export, s':>10}{'MB':>6}  {'OWL 2 DL':16}{'HermiT':14}{'seconds':>7}{'of CPU':>8}")
        with tempfile.TemporaryDirectory() as scratch:
            for name, options in EXPORTS.items():
                _row(project, name, Path(scratch, f"{name}.owl"), options)
            project.export(thesaurus := Path(scratch, "thesaurus.nt"), part="thesaurus")
            store = pyoxigraph.Store()
            store.load(path=thesaurus)
        print(f"  SKOS integrity: {', '.join(breaches(store)) or 'every condition holds'}")
        report, seconds = _timed(project.check)
        print(f"  kg check: {len(report.problems)} problems, {seconds:.1f} s", flush=True)
        for problem in report.problems:
            print(f"    {problem.severity} [{problem.check}] {problem.subject}: {problem.message}")


def _row(project, name, path, options):
    _, exporting = _timed(project.export, path, **options)
    violations = profile_violations(path)
    before = sum(os.times()[:4])  # on a busy machine it says more than the clock
    consistent, reasoning = _timed(is_consistent, path)
    cpu = sum(os.times()[:4]) - before
    profile, verdict = f"{len(violations)} violations" if violations else "yes", "coherent" if consistent else "CLASH"
    size = path.stat().st_size / 1e6
    print(f"  {name:10}{exporting:10.1f}{size:6.1f}  {profile:16}{verdict:14}{reasoning:7.1f}{cpu:8.1f}", flush=True)


def _timed(function, *arguments, **options):
    began = time.monotonic()
    return function(*arguments, **options), time.monotonic() - began
