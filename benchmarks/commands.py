"""Each command, conversion, API call and page, timed on a built project as a user calls it.

usage: python -m benchmarks.commands PROJECT WORD [--everything]
"""

import argparse
import json
import re
import shlex
import shutil
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import quote

import psutil

import kg
from benchmarks.endpoint_clients import Client, ours
from benchmarks.processes import cost_of, with_descendants

KG = (sys.executable, "-m", "kg")
TEXT = "Acme bought two offshore wind turbines from Globex in 2020."
SLOW = "slow: "
"""Marks what is left out unless `everything` is asked for."""

WITHOUT_A_PROJECT = """
--help
resources
wordnet dog
slow: wordnet dog cat
framenet buy
annotate text.txt
slow: tree --terms terms.txt
"""
ON_THE_PROJECT = """
query "ASK {{ ?class a owl:Class }}"
documents
terms
tree
similar {word}
concordance {word}
collocations {word}
collocations
slow: senses {word}
ask "What is a {bare}?"
export ontology.owl
export thesaurus.ttl --part thesaurus
export lexicon.ttl --part lexicon
export mappings.sssom.tsv
export terms.csv
export terms.tbx
export graph.trig --part all
slow: export graph.nt --part all
slow: export graph.owl --part all
slow: export graph.jsonld --part all
slow: export graph.graphml --part all
slow: export graph.neo4j --part all
slow: export sure.nq --part all --min-confidence 0.7
slow: export texts.conllu
slow: export texts.xml --part texts
slow: export vectors.vec
check --no-reasoner
slow: check
review --kind edge
slow: review sheet.xlsx
curate accept {word}
curate list
diff ontology.owl
import ontology.owl --dry-run
slow: curate undo
slow: publish classes --part ontology
"""
CONVERSIONS = """
to_networkx()
to_owlready()
slow: to_rdflib(part="ontology")
slow: to_rdflib()
"""
REQUESTS = """
/
/?whole
/concept/
/entity/?whole
/frame/?whole
{class}
{document}
/sparql?query=ASK%7B%7D
/ontology.ttl
/workbench/documents
/api/documents
/api/classes
/api/search?q={word}
/api/examples
/api/map
/api/concordance?word={word}
/api/sketch?word={word}
/api/answers?question=What+is+a+{word}%3F
slow: /api/doubts
"""


def time_commands(project: Path, word: str, *, everything: bool = False) -> None:
    """Prints a table. `word` is the label of one of the project's classes. A copy is used, and nothing is built."""

    def chosen(listing, **values):
        lines = (line for line in listing.strip().splitlines() if everything or not line.startswith(SLOW))
        return [line.removeprefix(SLOW).format(**values) for line in lines]

    with tempfile.TemporaryDirectory() as scratch:
        copy = kg.Project(shutil.copytree(project, Path(scratch, "project", project.name)))
        Path(scratch, "text.txt").write_text(TEXT, encoding="utf-8")
        Path(scratch, "terms.txt").write_text("\n".join(term.term for term in copy.terms()), encoding="utf-8")

        def row(name, command):
            cost = cost_of(command, cwd=scratch)
            print(f"{name:56}{cost.seconds:9.2f}{cost.cpu_seconds:9.2f}{cost.gigabytes:7.2f}", flush=True)

        print(f"{'':56}{'seconds':>9}{'CPU':>9}{'GB':>7}")
        for line in chosen(WITHOUT_A_PROJECT):
            row(f"kg {line}", [*KG, *shlex.split(line)])
        for line in chosen(ON_THE_PROJECT, word=shlex.quote(word), bare=word):
            row(f"kg {line}", [*KG, *shlex.split(line), "-p", copy.path])
        for call in chosen(CONVERSIONS):
            row(f"Project.{call}", [sys.executable, "-c", f"import kg, sys; kg.Project(sys.argv[1]).{call}", copy.path])

        name = next(edge.child_iri for edge in copy.tree() if edge.child == word).rpartition("/concept/")[2]
        [longest] = copy.query("SELECT ?it { [] kg:end ?end ; kg:document ?it } ORDER BY DESC(?end) ?it LIMIT 1")
        pages = {"class": quote(f"/concept/{name}"), "document": "/document/" + longest["it"].rpartition("/")[2]}
        _time_requests(copy, chosen(REQUESTS, word=quote(word), **pages), f"accept concept:{name}")


def _time_requests(project, paths, decision):
    """In turn, on one new server. What the first request loads, later ones find loaded."""
    requests = [("GET", path, None) for path in paths]
    requests += [("POST", "/api/annotate", {"text": TEXT}), ("POST", "/api/decisions", {"decisions": [decision]})]
    print(f"\n{'':56}{'first, s':>9}{'CPU':>9}{'again, s':>9}{'CPU':>9}")
    with ours(project) as server:
        client, process = Client(server.port, timeout=600), psutil.Process(server.process.pid)
        token = re.search(r"#token=(\S+)", server.log.read_text())[1]
        headers = {"Authorization": f"Bearer {token}", "Accept": "text/html, */*", "Content-Type": "application/json"}

        def cpu_seconds():
            return sum(sum(one.cpu_times()[:4]) for one in with_descendants(process))

        def cost(method, path, body):
            client.connect()
            before, began = cpu_seconds(), time.perf_counter()
            status, answer = client.send(method, path, body and json.dumps(body), headers)
            if status != 200:
                raise RuntimeError(f"{method} {path} got {status}: {answer[:300]}")
            return f"{time.perf_counter() - began:9.3f}{cpu_seconds() - before:9.2f}"

        for request in requests:
            print(f"{' '.join(request[:2]):56}{cost(*request)}{cost(*request)}", flush=True)
        print(f"The server then holds {sum(one.memory_info().rss for one in with_descendants(process)) / 1e9:.1f} GB.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.commands")
    parser.add_argument("project", type=Path)
    parser.add_argument("word", help="the label of one of its classes")
    parser.add_argument("--everything", action="store_true", help="the slow ones too")
    arguments = parser.parse_args()
    time_commands(arguments.project.resolve(), arguments.word, everything=arguments.everything)
