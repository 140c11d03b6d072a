import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

import kg
from kg.service import workbench
from ontoloom.sparql.endpoint import create_app

TOKEN = "a-token-for-the-tests"


class Client(TestClient):
    def finished(self, job):
        deadline = time.monotonic() + 180
        while (job := self.get(f"/api/jobs/{job['id']}").json())["state"] in ("waiting", "running"):
            assert time.monotonic() < deadline, job
            time.sleep(0.05)
        return job

    def states(self):
        return {one["name"]: one["state"] for one in self.get("/api/documents").json()}


@pytest.fixture
def serve():
    """Gives a client, with the token, of a server in this process."""
    with ExitStack() as clients:

        def client_of(project, token=TOKEN, **options):
            app = create_app(project.folder.snapshots, extensions=[workbench(project, token)], **options)
            return clients.enter_context(Client(app, "http://localhost", headers={"Authorization": f"Bearer {TOKEN}"}))

        yield client_of


@pytest.fixture
def empty(tmp_path):
    return kg.Project(tmp_path / "new")


@pytest.fixture
def copy(sample, tmp_path):
    return kg.Project(shutil.copytree(sample.path, tmp_path / "wind"))


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The browser tests need chromium on PATH.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser):
    """Runs `kg serve`, and opens the link that it prints. No script may fail, nor any request go elsewhere."""
    faults = []
    with ExitStack() as stack:

        def page_of(project):
            command = [sys.executable, "-m", "kg", "serve", "-p", project.path, "--port", "0"]
            environment = os.environ | {"ONTOLOOM_TOKEN": ""}
            server = stack.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment))
            stack.callback(server.terminate)
            link, root, token = re.search(r"((http://\S+/)#token=(\S+))", server.stderr.readline()).groups()
            page = stack.enter_context(browser.new_context(base_url=root)).new_page()
            page.set_default_timeout(60_000)
            page.on("pageerror", faults.append)
            page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))

            def watch(request):
                sent = request.url.partition("#")[0] + request.headers.get("referer", "")
                if token in sent or not sent.startswith(root):
                    faults.append(request.url)

            page.on("request", watch)
            page.goto(link)
            page.wait_for_selector("html[data-owner]")
            return page

        yield page_of
    assert faults == []
