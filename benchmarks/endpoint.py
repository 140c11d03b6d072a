"""`kg serve` beside rdflib-endpoint, its pages on a large graph, and a crowd of clients. Run it on an idle machine."""

import random
import statistics
import time
from collections import defaultdict
from pathlib import Path

from benchmarks import endpoint_crowd, endpoint_data
from benchmarks.endpoint_clients import Client, ours, rdflib_endpoint, rows_of
from ontoloom.sparql.linked_data.pages import INDEXES
from ontoloom.sparql.linked_data.reader import Reader

LOOK_UPS, ROUNDS, PAGES_OF_A_KIND = 3000, 5, 40


def run(gold: Path) -> None:
    real = endpoint_data.real_project(gold)
    compare(real)
    time_pages(endpoint_data.large_project(real))
    endpoint_crowd.run(real, gold)


def compare(project):
    """The servers take turns, with the same client and queries. No look-up is sent to a server twice."""
    graph = Reader(project.folder.snapshots.current())
    look_ups = endpoint_data.look_ups(graph)[: LOOK_UPS + 50]
    print(f"ACTER wind, {graph.size:,} triples; one connection, one request at a time")
    print(f"{'':44}{'kg serve':>10}{'rdflib-endpoint':>17}{'times as fast':>15}")
    with ours(project) as one, rdflib_endpoint(graph.snapshot) as other:
        clients = Client(one.port), Client(other.port)
        _race(clients, [look_ups[:50]])
        mine, theirs = map(sum, _race(clients, [look_ups[50 + turn :: ROUNDS] for turn in range(ROUNDS)]))
        count = len(look_ups) - 50
        _row(f"{count:,} different look-ups, requests a second", count / mine, count / theirs, theirs / mine)
        ratios = []
        for name, query in endpoint_data.JOINS.items():
            mine, theirs = map(statistics.median, _race(clients, [[endpoint_data.declared(query, graph)]] * 3))
            ratios.append(theirs / mine)
            _row(f"join: {name}, ms", 1000 * mine, 1000 * theirs, ratios[-1])
        print(f"Joins: {statistics.geometric_mean(ratios):.1f} times as fast (geometric mean). All answers agreed.")


def _race(clients, rounds):
    """For each client, the seconds of each round."""
    seconds = [[] for _ in clients]
    for queries in rounds:
        answers = []
        for client, its_seconds in zip(clients, seconds, strict=True):
            client.connect()
            began = time.perf_counter()
            answers.append([client.ask(query) for query in queries])
            its_seconds.append(time.perf_counter() - began)
        for query, (status, mine), (other_status, theirs) in zip(queries, *answers, strict=True):
            if (status, other_status) != (200, 200) or not rows_of(mine) or rows_of(mine) != rows_of(theirs):
                raise RuntimeError(f"The servers disagree on, or find nothing for: {query}")
    return seconds


def _row(name, mine, theirs, ratio):
    print(f"{name:44}{mine:10,.0f}{theirs:17,.0f}{ratio:15.1f}", flush=True)


def time_pages(project):
    """Each page is asked for once, on a new server, whose first request is timed too."""
    graph, chance = Reader(project.folder.snapshots.current()), random.Random(0)
    paths = {"front page and indexes": ["", "vocabulary", "sparql", *INDEXES]}
    for kind in ("concept", "entity", "event", "thing", "sentence", "document", "relation", "verb", "frame"):
        names = [node.value.removeprefix(graph.prefixes[kind]) for node in graph.listing(graph.prefixes[kind])]
        paths[kind] = [f"{kind}/{name}" for name in chance.sample(names, min(len(names), PAGES_OF_A_KIND))]
    hubs = graph.select(
        "SELECT ?c { [] a ?c FILTER(!CONTAINS(STR(?c), '#')) } GROUP BY ?c ORDER BY DESC(COUNT(*)) LIMIT 20"
    )
    paths["the classes with most members"] = [graph.name(row["c"].value).replace(":", "/") for row in hubs]
    milliseconds = defaultdict(list)
    with ours(project) as server:
        client = Client(server.port)
        for kind, its_paths in paths.items():
            for path in its_paths:
                began = time.perf_counter()
                if client.page(path) != 200:
                    raise RuntimeError(f"There is no page at {path}")
                milliseconds[kind].append(1000 * (time.perf_counter() - began))
    print(f"\n{f'Pages on {graph.size:,} triples, ms':44}{'median':>10}{'slowest':>10}")
    for kind, times in milliseconds.items():
        print(f"{f'{kind} ({len(times)})':44}{statistics.median(times):10.0f}{max(times):10.0f}", flush=True)
