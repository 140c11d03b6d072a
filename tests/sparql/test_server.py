"""The server under strain: runaway queries, crashes, rebuilds and shutdown."""

import asyncio
import http.client
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlencode, urlsplit

import pytest

from ontoloom.errors import OntoloomError, UsageError
from ontoloom.sparql.endpoint import create_app, serve
from ontoloom.sparql.failures import CostlyQuery
from ontoloom.sparql.jobs import MIB, Job
from ontoloom.sparql.origins import hosts_for
from ontoloom.sparql.pool import MAX_WAITING, WorkerPool
from ontoloom.sparql.snapshots import Snapshots
from ontoloom.sparql.worker import Worker
from sparql.example_graph import (
    LABEL,
    RUNAWAY,
    has_ended,
    labelled,
    publish,
    serving,
    spinning_child,
    values,
    wait_until,
)


def start_runaway(server):
    connection = http.client.HTTPConnection(urlsplit(server.root).netloc, timeout=20)
    connection.request("GET", "/sparql?" + urlencode({"query": RUNAWAY}))
    return closing(connection)


def test_the_time_limit_kills_the_query(snapshots):
    with serving(snapshots, timeout=1) as server:
        response = server.ask(RUNAWAY)
        assert (response.status_code, "time limit of 1 s" in response.text) == (504, True)
        wait_until(lambda: not server.process.children())


def test_others_are_served_beside_a_runaway_which_stops_when_its_client_leaves(server):
    with start_runaway(server):
        worker = spinning_child(server.process)
        assert values(server.ask(LABEL).json()) == ["più"]
        assert not has_ended(worker)
    wait_until(lambda: has_ended(worker), seconds=5)


def test_crashed_workers_are_replaced(server):
    with start_runaway(server) as connection:
        spinning_child(server.process).kill()
        response = connection.getresponse()
        assert (response.status, b"crashed" in response.read()) == (500, True)
    assert server.ask(LABEL).is_success
    for idle in server.process.children():
        idle.kill()
        wait_until(lambda idle=idle: has_ended(idle) and (not idle.is_running() or idle.num_threads() == 1))
    assert values(server.ask(LABEL).json()) == ["più"]


@pytest.mark.parametrize(
    "head",
    [b"GET /sparql?query=" + b"+" * 70_000 + b" HTTP/1.1\r\n\r\n", b"GET / HTTP/1.1\r\nEndless: ".ljust(MIB + 1, b"x")],
    ids=["url", "header"],
)
def test_an_oversized_head_is_refused(server, head):
    address = urlsplit(server.root)
    with socket.create_connection((address.hostname, address.port), timeout=10) as connection:
        connection.sendall(head)
        response = http.client.HTTPResponse(connection)
        response.begin()
        assert (response.status, b"by POST" in response.read()) == (400, True)


def test_an_oversized_answer_is_refused_whole(server):
    response = server.ask("SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }")
    assert (response.status_code, "larger than 64 MiB. Check that its patterns share" in response.text) == (422, True)


@pytest.mark.parametrize("query", ["SELECT * { ?s ?p ?o }", "CONSTRUCT WHERE { ?s ?p ?o }"])
def test_the_size_limit_holds_for_tables_and_graphs(snapshots, query):
    with closing(Worker()) as worker, pytest.raises(CostlyQuery, match="larger than"):
        worker.answer(Job(str(snapshots.folder), query, 20, max_answer_bytes=1000))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_the_memory_limit(snapshots):
    query = "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i } ORDER BY ?c"
    with closing(Worker(memory_limit=400 * MIB)) as worker, pytest.raises(CostlyQuery, match="out of memory"):
        worker.answer(Job(str(snapshots.folder), query, 20, MIB))


def test_a_full_queue_refuses_at_once_and_recovers(snapshots):
    job = Job(str(snapshots.folder), LABEL, 20, MIB)

    async def crowd():
        with closing(WorkerPool(1)) as pool:
            runaway = asyncio.create_task(pool.answer(job._replace(query=RUNAWAY)))
            await asyncio.sleep(0)
            with pytest.raises(OntoloomError, match="busy"):
                await pool.answer(job._replace(timeout=0.05))
            waiting = [asyncio.create_task(pool.answer(job)) for _ in range(MAX_WAITING)]
            await asyncio.sleep(0)
            with pytest.raises(OntoloomError, match="busy"):
                await asyncio.wait_for(pool.answer(job), 1)
            runaway.cancel()
            return await asyncio.gather(*waiting)

    assert [answer.kind for answer in asyncio.run(crowd())] == ["select"] * MAX_WAITING


def test_concurrent_clients_get_their_own_answers(server):
    with ThreadPoolExecutor(12) as threads:
        answers = threads.map(lambda n: server.ask(f"SELECT ?n {{ thing:n{n} kg:start ?n }}").json(), range(200))
        assert [values(answer) for answer in answers] == [[str(number)] for number in range(200)]


def test_the_server_follows_builds_and_ctrl_c_ends_everything(tmp_path):
    snapshots = Snapshots(tmp_path)
    with serving(snapshots) as server:
        response = server.ask(LABEL)
        assert (response.status_code, "kg build" in response.text) == (503, True)
        publish(snapshots, labelled("old"))
        assert values(server.ask(LABEL).json()) == ["old"]
        publish(snapshots)
        assert values(server.ask(LABEL).json()) == ["più"]
        with start_runaway(server) as connection:
            worker = spinning_child(server.process)
            server.process.send_signal(signal.SIGINT)
            assert connection.getresponse().status == 503
        assert server.process.wait(10) == 0
        assert has_ended(worker)


def test_a_busy_port_names_the_remedy(snapshots):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(OntoloomError, match=r"in use.*--port"):
        serve(snapshots, port=taken.getsockname()[1])


@pytest.mark.parametrize(
    "options",
    [{"timeout": 0}, {"workers": 0}, {"allowed_origins": ["example.org"]}, {"allowed_origins": ["https://a.org/b"]}],
)
def test_senseless_options_are_refused(snapshots, options):
    with pytest.raises(UsageError):
        create_app(snapshots, **options)


def test_only_a_loopback_server_checks_host_names():
    assert {"laptop", "localhost"} <= set(hosts_for("laptop", "127.0.1.1"))
    assert hosts_for("0.0.0.0", "0.0.0.0") == ("*",)
