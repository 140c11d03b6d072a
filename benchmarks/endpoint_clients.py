"""The two servers, each in a process of its own on loopback, and one client for both."""

import http.client
import json
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlencode

from ontoloom.ontology import parts


class Server(NamedTuple):
    process: subprocess.Popen
    port: int
    log: Path


class Client:
    def __init__(self, port, timeout=30):
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=timeout)

    def connect(self):
        """A server closes a connection that has been idle for some seconds."""
        self._connection.close()
        self._connection.connect()

    def ask(self, query):
        headers = {"Accept": "application/sparql-results+json"}
        if len(query) < 4000:
            return self.send("GET", "/sparql?" + urlencode({"query": query}), None, headers)
        return self.send("POST", "/sparql", query, headers | {"Content-Type": "application/sparql-query"})

    def page(self, path):
        return self.send("GET", "/" + quote(path), None, {"Accept": "text/html"})[0]

    def send(self, method, path, body, headers):
        self._connection.request(method, path, body, headers)
        response = self._connection.getresponse()
        return response.status, response.read()


def rows_of(body):
    """SPARQL JSON, in a form that can be compared."""
    result = json.loads(body)
    if "boolean" in result:
        return result["boolean"]
    rows = result["results"]["bindings"]
    return sorted(sorted((name, term["value"], term.get("xml:lang", "")) for name, term in row.items()) for row in rows)


def ours(project, *options):
    return _serving("-m", "kg", "serve", "-p", project.path, "--port", "0", *options)


def rdflib_endpoint(snapshot):
    return _serving("-m", "benchmarks.endpoint_clients", snapshot)


@contextmanager
def _serving(*arguments):
    with tempfile.TemporaryDirectory() as scratch, (log := Path(scratch, "log")).open("wb") as file:
        process = subprocess.Popen([sys.executable, *arguments], stderr=file)
        try:
            deadline = time.monotonic() + 120
            while not (address := re.search(r"http://127\.0\.0\.1:(\d+)/", log.read_text())):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start: {log.read_text()}")
                time.sleep(0.05)
            Client(int(address[1])).page("prefixes")  # It listens before it answers.
            yield Server(process, int(address[1]), log)
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):  # rdflib cannot be interrupted in a query.
                process.wait(5)
            process.kill()


def _serve_with_rdflib(snapshot):
    """As `rdflib-endpoint serve`, with the advantages of our own server: no log, and no wait for acknowledgements."""
    import rdflib
    import uvicorn
    from rdflib_endpoint import SparqlEndpoint

    graph = rdflib.Graph()
    for name in (name for name, named_graph in parts.IN_THE_STORE.items() if named_graph is None):
        if (snapshot / name).exists():
            graph.parse(snapshot / name, format="nt")
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    app = SparqlEndpoint(graph=graph, path="/sparql")
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", file=sys.stderr, flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="error", access_log=False)).run([listener])


if __name__ == "__main__":
    _serve_with_rdflib(Path(sys.argv[1]))
