"""Look-ups a second through `kg serve`, one at a time on one connection."""

import http.client
import re
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlencode

import kg

REQUESTS = 3000


def run(gold: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        project = kg.Project(scratch)
        triples = project.build(gold / "acter/en/wind/texts").triples
        queries = [f"SELECT ?label {{ <{term.iri}> rdfs:label ?label }}" for term in project.terms()]
        command = [sys.executable, "-m", "kg", "serve", "-p", scratch, "--port", "0"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                connection = http.client.HTTPConnection(re.search(r"http://([^/]+)/", server.stderr.readline())[1])
                _ask(connection, queries[:50])
                began = time.perf_counter()
                _ask(connection, islice(cycle(queries), REQUESTS))
                rate = REQUESTS / (time.perf_counter() - began)
            finally:
                server.terminate()
    print(f"kg serve, {triples:,} triples: {rate:,.0f} requests a second")
    print("rdflib-endpoint 0.6 (measured earlier, not in this run): 571")


def _ask(connection, queries):
    for query in queries:
        connection.request("GET", "/sparql?" + urlencode({"query": query}))
        response = connection.getresponse()
        if response.status != 200 or b'"label":{' not in response.read():
            raise RuntimeError(f"No answer to {query}")
