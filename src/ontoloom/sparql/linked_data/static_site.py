"""The server's pages and dumps as files, for any web host."""

import hashlib
import re
from collections.abc import Iterable, Iterator

from pyoxigraph import RdfFormat

from ontoloom.progress import Progress
from ontoloom.sparql.dumps import Dumps
from ontoloom.sparql.linked_data import descriptions
from ontoloom.sparql.linked_data.addresses import StaticLinks
from ontoloom.sparql.linked_data.pages import INDEXES, all_paths, page_at
from ontoloom.sparql.linked_data.reader import Reader
from ontoloom.sparql.linked_data.templating import STATIC, environment

# What one of the common file systems refuses in a name, or what would lead out of the folder.
_UNFIT = re.compile(r'[\x00-\x1f<>:"\\|?*]|^\.|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)|^$', re.IGNORECASE)
_MOST_BYTES = 240


def site_files(
    graph: Reader, dumps: Dumps, progress: Progress, *, shows_sources: bool, tells_case_apart: bool = True
) -> Iterator[tuple[str, bytes]]:
    """Each file's path below the site's root, and its content."""
    templates, paths = environment(), [path for path in all_paths(graph) if shows_sources or path != "document/"]
    renamed = dict(_renamed(paths, tells_case_apart))
    with progress.task("Writing the pages", len(paths)) as advance:
        # A sentence, its events and their things have one name, and their pages make the same look-ups.
        for path in sorted(paths, key=lambda path: path.rpartition("/")[2]):
            if page := page_at(graph, path):
                name = renamed.get(path, path)
                file = f"{name.rstrip('/')}/index.html".lstrip("/")
                links = StaticLinks("../" * file.count("/"), graph.base, renamed)
                context = {"graph": graph, "links": links, "shows_sources": shows_sources, "dumps": dumps.names}
                yield file, templates.get_template(page.template).render(context | page.context(), path=path).encode()
                if page.quads and path not in INDEXES:
                    yield f"{name}.ttl", page.serialised(graph, RdfFormat.TURTLE)
            advance(1)
    with progress.task("Writing the dumps", len(dumps.names)) as advance:
        for name in dumps.names:
            yield name, dumps.named(graph.snapshot, name)
            advance(1)
    yield ".well-known/void", descriptions.of_data_set(graph, dumps, has_endpoint=False).encode()
    for name in ("ontoloom.css", "fragment.js"):
        yield f"static/{name}", (STATIC / name).read_bytes()


def _renamed(paths: Iterable[str], tells_case_apart: bool) -> Iterator[tuple[str, str]]:
    """Another place for each page that cannot have a folder of its own name, such as "aids" beside "AIDS"."""
    taken = {"static", "index.html"}
    for path in filter(None, paths):
        key, names = path if tells_case_apart else path.casefold(), path.removesuffix("/").split("/")
        if key in taken or any(_UNFIT.search(name) or len(name.encode()) > _MOST_BYTES for name in names):
            yield path, f"other/{hashlib.blake2b(path.encode(), digest_size=8).hexdigest()}"
        taken.add(key)
