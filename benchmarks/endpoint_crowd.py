"""32 clients at once, two of them with runaway queries, while a real build replaces the graph."""

import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path

import pyoxigraph as ox

import kg
from benchmarks import endpoint_data
from benchmarks.endpoint_clients import Client, ours, rows_of
from ontoloom.ontology import parts
from ontoloom.sparql.linked_data.reader import Reader

CLIENTS, RUNAWAY_CLIENTS, SECONDS, LONGEST_BUILD = 32, 2, 60, 150
RUNAWAYS = {
    "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }": {504},
    "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }": {422, 504},
    f"ASK {{ FILTER({'(' * 20_000}1{')' * 20_000}) }}": {400},
}
_DOCUMENTS = "SELECT (COUNT(*) AS ?n) { ?d a kg:Document }"


def run(real, gold, seconds=SECONDS):
    with tempfile.TemporaryDirectory() as scratch:
        project = kg.Project(shutil.copytree(real.path, Path(scratch, "wind")))
        graph = Reader(project.folder.snapshots.current())
        queries = endpoint_data.look_ups(graph)[:500] + [endpoint_data.declared(_DOCUMENTS, graph)] * 25
        before, over = _right_answers(graph.snapshot, queries), threading.Event()
        added = min(gold.glob("acter/en/wind/unannotated/*.txt"), key=lambda path: path.stat().st_size)
        with ours(project, "--timeout", "5") as server, ThreadPoolExecutor(CLIENTS) as threads:
            Client(server.port).ask(queries[0])  # once it answers, it has printed its links
            greeting, began = server.log.read_text(), time.monotonic()
            try:
                runaways = [threads.submit(_run_away, server.port, n, over) for n in range(RUNAWAY_CLIENTS)]
                askers = [threads.submit(_ask, server.port, queries, n, over) for n in range(RUNAWAY_CLIENTS, CLIENTS)]
                time.sleep(2)
                build = [sys.executable, "-m", "kg", "build", added, "-p", project.path, "--workers", "1"]
                subprocess.run(build, check=True, capture_output=True, timeout=LONGEST_BUILD)
                built = time.monotonic()
                time.sleep(max(5, began + seconds - built))
            finally:
                over.set()
            lasted = time.monotonic() - began
            answers = [answer for asker in askers for answer in asker.result()]
            refusals = [refusal for runaway in runaways for refusal in runaway.result()]
            complaints, is_alive = server.log.read_text()[len(greeting) :].splitlines(), server.process.poll() is None
        after = _right_answers(project.folder.snapshots.current(), queries)

    verdicts = Counter()
    for query, sent, _, status, body in answers:
        rows = rows_of(body) if status == 200 else None
        is_right = rows == after[query] or (rows == before[query] and sent < built)
        verdicts["failed" if status != 200 else "right" if is_right else "wrong"] += 1
    waits = statistics.quantiles([1000 * answer[2] for answer in answers], n=100)
    changed = sum(before[query] != after[query] for query in before)
    print(f"\n{CLIENTS} clients for {lasted:.0f} s. A build changed {changed} answers at {built - began:.0f} s.")
    print(f"{verdicts['right']:,} right, {verdicts['wrong']} wrong, {verdicts['failed']} failed; ", end="")
    print(f"median {waits[49]:.0f} ms, 99th percentile {waits[98]:.0f} ms")
    print(f"{sum(refusals)} of {len(refusals)} runaway queries refused as they should be")
    print(
        f"The server {'ran on' if is_alive else 'died'}, and logged {len(complaints)} lines", *complaints[:20], sep="\n"
    )
    if verdicts["right"] < len(answers) or not (all(refusals) and is_alive and changed) or complaints:
        raise RuntimeError("The server did not stand up to the crowd")


def _right_answers(snapshot, queries):
    """From the snapshot's text files, through neither its store nor the server."""
    store = ox.Store()
    for name, named_graph in parts.IN_THE_STORE.items():
        if named_graph is None and (snapshot / name).exists():
            store.load(path=snapshot / name)
    return {query: rows_of(store.query(query).serialize(format=ox.QueryResultsFormat.JSON)) for query in queries}


def _ask(port, queries, seed, over):
    client, chance, answers = Client(port), random.Random(seed), []
    while not over.is_set():
        query, sent = chance.choice(queries), time.monotonic()
        status, body = client.ask(query)
        answers.append((query, sent, time.monotonic() - sent, status, body))
    return answers


def _run_away(port, skip, over):
    client, refusals, queries = Client(port), [], cycle([*RUNAWAYS][skip:] + [*RUNAWAYS][:skip])
    while not over.wait(2):
        query = next(queries)
        refusals.append(client.ask(query)[0] in RUNAWAYS[query])
    return refusals
