"""A tiny catalogue whose every address is a server on loopback: NLTK's zips, a wheel and a conda channel."""

import hashlib
import io
import json
import tarfile
import threading
import zipfile
from contextlib import contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ontoloom.extractors.resources import RESOURCES, _catalogue, _conda_forge, _fetch
from ontoloom.progress import Progress

MODEL = _catalogue._spacy_model("xx_tiny_sm", "made-up", "CC BY-NC 4.0", 1, "")
LEXICONS = [RESOURCES[name] for name in ("wordnet", "omw-it", "omw-fr", "omw-de")]


def files_of(resource):
    names = (*resource.files, *(resource.extra_files or ["parser/model"]))
    return {name: f"{name} of {resource.name}\n".encode() for name in sorted(names)}


def members_of(*resources):
    return {
        f"{resource.archive_folder}/{name}": contents
        for resource in resources
        for name, contents in files_of(resource).items()
    }


def checksum_of(files):
    listing = "".join(f"{hashlib.sha256(contents).hexdigest()}  {name}\n" for name, contents in files.items())
    return hashlib.sha256(listing.encode()).hexdigest()


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return buffer.getvalue()


class Mirror(ThreadingHTTPServer):
    """Serves `files`; breaks off halfway through those in `broken`, and goes silent in those in `stalled`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.broken, self.stalled, self.requested = {}, set(), set(), []
        self.finished = threading.Event()

    def add_zip(self, path, members):
        self.files[path] = zipped(members)

    def add_package(self, package, members):
        buffer = io.BytesIO()
        with tarfile.open(fileobj=buffer, mode="w:bz2") as archive:
            for name, contents in members.items():
                member = tarfile.TarInfo(package.root + name)
                member.size = len(contents)
                archive.addfile(member, io.BytesIO(contents))
        contents, file_name = buffer.getvalue(), f"{package.name}-{package.version}-0.tar.bz2"
        record = {"name": package.name, "version": package.version, "build": "0", "build_number": 0, "depends": []}
        record |= {"subdir": package.subdir, "size": len(contents), "sha256": hashlib.sha256(contents).hexdigest()}
        index = {"info": {"subdir": package.subdir}, "packages": {file_name: record}}
        self.files[f"/channel/{package.subdir}/repodata.json"] = json.dumps(index).encode()
        self.files[f"/channel/{package.subdir}/{file_name}"] = contents

    def path_of(self, name):
        return next(path for path in self.files if name in path)

    @property
    def downloads(self):
        return [path.rpartition("/")[2] for path in self.requested if "repodata" not in path]


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        if self.path not in self.server.files:
            self.send_error(404)
            return None
        contents = self.server.files[self.path]
        self.send_response(200)
        self.send_header("Content-Length", str(len(contents)))
        self.end_headers()
        return contents

    def do_GET(self):
        self.server.requested.append(self.path)
        contents = self.do_HEAD() or b""
        cut_short = self.path in self.server.broken | self.server.stalled
        self.wfile.write(contents[: len(contents) // 2] if cut_short else contents)
        if self.path in self.server.stalled:
            self.server.finished.wait()

    def log_message(self, *arguments):
        pass


class Recorder(Progress):
    def __init__(self):
        self.notes, self.tasks = [], {}

    @contextmanager
    def task(self, description, total=None):
        steps = []
        yield steps.append
        self.tasks[description] = (sum(steps), total)

    def note(self, message):
        self.notes.append(message)


@pytest.fixture
def progress():
    return Recorder()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache, in a home with nothing installed."""
    for variable in ("ONTOLOOM_SOURCE", "ONTOLOOM_OFFLINE", "NLTK_DATA", "WNSEARCHDIR"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("ONTOLOOM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def mirror(cache, monkeypatch):
    server = Mirror()
    monkeypatch.setattr(_fetch, "PAUSES", (0, 0))
    monkeypatch.setattr(_conda_forge, "CHANNEL", f"{server.url}/channel")
    catalogue = dict(RESOURCES)
    RESOURCES.clear()
    zips = {}
    for resource in (MODEL, *LEXICONS):
        path = "/" + resource.url.rpartition("/")[2]
        zips.setdefault(path, {}).update(members_of(resource))
        RESOURCES[resource.name] = replace(resource, url=server.url + path, checksum=checksum_of(files_of(resource)))
    zips["/wordnet.zip"]["wordnet/citation.bib"] = b"not needed"
    for path, members in zips.items():
        server.add_zip(path, members)
    corpora = {"brown/ca01": b"The/at jury/nn", "brown_tei/a.xml": b"<text/>", "reuters/test/1": b"Oil rose."}
    server.add_package(_catalogue.NLTK_DATA, members_of(*LEXICONS) | corpora)
    server.add_package(MODEL.package, members_of(MODEL))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.finished.set()
    server.shutdown()
    server.server_close()
    RESOURCES.clear()
    RESOURCES.update(catalogue)


@pytest.fixture
def install():
    """Write a good copy of a resource into a folder."""

    def write(name, folder):
        for file, contents in files_of(RESOURCES[name]).items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(contents)
        return folder

    return write
