"""The server's dumps. Each is made when first asked for, and kept compressed in memory until the next build."""

import asyncio
import gzip
import hashlib
import io
import re
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from ontoloom.sparql.caching import REVALIDATED, is_known, not_modified
from ontoloom.sparql.linked_data.reader import Reader
from ontoloom.sparql.linked_data.site import Site
from ontoloom.sparql.negotiation import rdf_format

_MINTED_BY = {
    "thesaurus": ["thesaurus"],
    "lexicon": ["lexicon"],
    "mappings": ["mappings"],
    "version": ["ontology", "graph"],
    "manifest": ["ontology", "graph"],
}
"""By the first part of its path, the exports that may have minted an IRI which the graph itself does not hold."""


class _Packed(NamedTuple):
    gzipped: bytes
    length: int
    digest: str
    minted: frozenset[str]


class Downloads:
    def __init__(self, site: Site) -> None:
        self._site, self._dumps = site, site.editions.dumps
        self._packing = asyncio.Lock()
        self._packed: dict[tuple[Path, str], _Packed] = {}

    async def respond(self, request: Request, name: str) -> Response:
        dump = await self._dump(request, name)
        tag, media_type = f'W/"{dump.digest}"', rdf_format(Path(name).suffix).media_type
        headers = REVALIDATED | {"ETag": tag, "Content-Location": name}
        if is_known(request, tag):
            return not_modified(headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            encoding = {"Content-Encoding": "gzip", "Vary": "Accept, Accept-Encoding"}
            return Response(dump.gzipped, headers=headers | encoding, media_type=media_type)
        pieces = iter(partial(gzip.GzipFile(fileobj=io.BytesIO(dump.gzipped)).read, 1 << 18), b"")
        return StreamingResponse(pieces, headers=headers | {"Content-Length": str(dump.length)}, media_type=media_type)

    async def describing(self, request: Request, path: str) -> str | None:
        """The dump, less its suffix, that mints the IRI at this path."""
        for stem in _MINTED_BY.get(path.partition("/")[0], ()):
            if f"{stem}.nt" in self._dumps.names and path in (await self._dump(request, f"{stem}.nt")).minted:
                return stem
        return None

    async def _dump(self, request: Request, name: str) -> _Packed:
        if dump := await self._site.read(request, lambda graph: self._packed.get((graph.snapshot, name))):
            return dump
        async with self._packing:  # An export holds the whole graph in memory.
            return await self._site.read(request, partial(self._pack, name))

    def _pack(self, name: str, graph: Reader) -> _Packed:
        self._packed = {key: dump for key, dump in self._packed.items() if key[0].exists()}
        if (graph.snapshot, name) not in self._packed:
            content = self._dumps.named(graph.snapshot, name)
            paths = re.findall(f"<{re.escape(graph.base)}((?:{'|'.join(_MINTED_BY)})[^>#]*)".encode(), content)
            self._packed[graph.snapshot, name] = _Packed(
                gzip.compress(content, 5, mtime=0),
                len(content),
                hashlib.blake2b(content, digest_size=12).hexdigest(),
                frozenset(unquote(path) for path in paths),
            )
        return self._packed[graph.snapshot, name]
