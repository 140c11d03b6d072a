import operator
import os
import signal
import subprocess
import sys
import time
from functools import partial
from itertools import count, islice

import psutil
import pytest

from kg.workers import Call, Task, Workers
from ontoloom.errors import DocumentError, OntoloomError, ResourceError

CALL = Task(operator.call, "doing")
ABORT = partial(signal.raise_signal, signal.SIGKILL)


def calls(*functions, size=10_000):
    return [Call((function,), size, number) for number, function in enumerate(functions)]


def test_results_come_in_order_from_several_processes():
    with Workers(2) as workers:
        workers.expect(10**6)
        slow_first = calls(partial(time.sleep, 1), *(partial(abs, number) for number in range(60)))
        assert list(workers.map(CALL, slow_first)) == [None, *range(60)]
        assert len(set(workers.map(CALL, calls(*[os.getpid] * 50))) - {os.getpid()}) == 2
    assert not [child for child in psutil.Process().children() if "kg.workers.child" in " ".join(child.cmdline())]


def test_calls_are_taken_only_a_bounded_way_ahead():
    numbers = count()
    with Workers(1) as workers:
        results = workers.map(Task(abs, "doing"), (Call((number,), 1_000, number) for number in numbers))
        assert list(islice(results, 1_000)) == list(range(1_000))
    assert next(numbers) < 1_300


def test_a_small_job_leaves_its_worker_for_the_next():
    def worker():
        with Workers(None) as workers:
            return next(workers.map(CALL, calls(os.getpid)))

    first = worker()
    assert worker() == first
    os.kill(first, signal.SIGKILL)
    assert worker() != first


def test_the_rest_of_a_failed_document_is_spared(tmp_path):
    rest = [partial(os.mkdir, tmp_path / str(number)) for number in range(100)]
    with Workers(1) as workers:
        document = [call._replace(document="long") for call in calls(ABORT, partial(time.sleep, 0.5), *rest)]
        *failed, other = workers.map(CALL, [*document, *calls(int)])
    assert len(failed) == 102
    assert all(isinstance(result, DocumentError) and "killed" in str(result) for result in failed)
    assert (other, list(tmp_path.iterdir())) == (0, [])


@pytest.mark.parametrize(
    ("prepare", "message"),
    [(ABORT, "No worker could start"), (partial(operator.truediv, 1, 0), "could not load the models .ZeroDivision")],
)
def test_workers_that_cannot_start_blame_no_document(prepare, message):
    with Workers(1) as workers, pytest.raises(OntoloomError, match=message):
        list(workers.map(Task(operator.call, "doing", prepare), calls(int)))


def test_a_missing_resource_is_no_fault_of_the_document():
    fail = partial(exec, "from ontoloom.errors import ResourceError; raise ResourceError('no model')", {})
    with Workers(1) as workers, pytest.raises(ResourceError, match="no model"):
        list(workers.map(CALL, calls(fail)))


def test_what_a_library_prints_does_not_reach_the_results():
    with Workers(1) as workers:
        assert list(workers.map(CALL, calls(partial(os.write, 1, b"noise"), int))) == [5, 0]


# Its limits are half a second of processor time, and half a second of doing nothing.
IMPATIENT = """
import sys
from kg.workers import Call, Task, Workers, process
process.CPU_SECONDS, process.IDLE_CHECKS, process._SECONDS_BETWEEN_CHECKS = 0.5, 10, 0.05
with Workers(1) as workers:
    print(*workers.map(Task(exec, "doing"), [Call((sys.argv[1], {}), 0, 0)]))
"""


def test_a_sleeping_machine_is_not_taken_for_a_hang(tmp_path):
    work = f"import os, time; os.mkdir({str(tmp_path / 'begun')!r})\nwhile time.process_time() < 0.45: pass"
    with subprocess.Popen([sys.executable, "-c", IMPATIENT, work], stdout=subprocess.PIPE, process_group=0) as run:
        while not (tmp_path / "begun").exists():  # a second try would fail, since the folder is there
            time.sleep(0.01)
        os.killpg(run.pid, signal.SIGSTOP)
        time.sleep(2)
        os.killpg(run.pid, signal.SIGCONT)
        assert run.communicate()[0] == b"None\n"


def test_a_starved_worker_is_not_taken_for_a_hang():
    work = "import time\nfor _ in range(25):\n end = time.process_time() + 0.011; time.sleep(0.08)\n while time.process_time() < end: pass"  # noqa: E501
    assert subprocess.check_output([sys.executable, "-c", IMPATIENT, work]) == b"None\n"
