"""The exports that a site offers for download."""

import gzip
import hashlib
import io
from pathlib import PurePosixPath
from typing import BinaryIO, NamedTuple, cast

from ontoloom.ontology.exports import write_rdf
from ontoloom.sparql.linked_data.reader import Reader

DUMPS = {
    **{f"ontology{suffix}": "ontology" for suffix in (".owl", ".ttl", ".nt", ".jsonld")},
    **{f"graph{suffix}": "all" for suffix in (".trig", ".nq", ".jsonld", ".owl", ".ttl", ".nt")},
}
"""By file name, the part that each holds."""


class Packed(NamedTuple):
    gzipped: bytes
    length: int
    digest: str


def write_dump(graph: Reader, name: str, file: BinaryIO) -> None:
    write_rdf(graph.snapshot, DUMPS[name], PurePosixPath(name).suffix, graph.prefixes, file)


def packed_dump(graph: Reader, name: str) -> Packed:
    """Compressed, it is small enough to keep in memory until the next build."""
    with gzip.GzipFile(fileobj=(buffer := io.BytesIO()), mode="wb", compresslevel=5, mtime=0) as file:
        write_dump(graph, name, cast(BinaryIO, file))
        length = file.tell()
    return Packed(buffer.getvalue(), length, hashlib.blake2b(buffer.getbuffer(), digest_size=12).hexdigest())
