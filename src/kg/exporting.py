"""`export`: the file's extension chooses the writer."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from kg import folder as layout
from kg.files import replacing
from kg.settings import Settings
from ontoloom.errors import OntoloomError, UsageError
from ontoloom.ontology.exports import RDF_FORMATS, leaves_out_unasserted, write_rdf
from ontoloom.sparql.snapshots import read_prefixes

if TYPE_CHECKING:
    from kg.project import Project

_TERM_BANKS, _INDEXED_TEXTS, _VECTORS = (".csv", ".tbx"), (".xml", ".conllu"), (".vec", ".bin")
_SUFFIXES = (*RDF_FORMATS, *_TERM_BANKS, ".conllu", *_VECTORS)


def export(project: "Project", path: Path, part: str | None, space: str | None, lang: str | None) -> None:
    suffix = path.suffix.lower()
    if suffix not in _SUFFIXES:
        raise UsageError(f"The name {path.name!r} does not tell the format. End it in one of: {' '.join(_SUFFIXES)}.")
    is_texts = part == "texts" or (part is None and suffix == ".conllu")
    if is_texts and suffix not in _INDEXED_TEXTS:
        raise UsageError(f"The indexed texts are written as {' or '.join(_INDEXED_TEXTS)}, not as {suffix}.")
    if part and not is_texts and suffix not in RDF_FORMATS:
        raise UsageError(f"--part is for the RDF formats ({' '.join(RDF_FORMATS)}), not for {suffix}.")
    if (space or lang) and suffix not in _VECTORS:
        raise UsageError(f"--space and --lang are for word vectors ({' '.join(_VECTORS)}), not for {suffix}.")
    terms = project.terms()
    if any(Path(document.path) == path.resolve() for document in project.documents()):
        raise OntoloomError(f"{path} is one of the project's own inputs. Export to another name.")
    with replacing(path.resolve()) as file:
        if suffix in RDF_FORMATS and not is_texts:
            _write_rdf(project, part or "ontology", suffix, file)
        elif suffix in _TERM_BANKS:
            from kg.term_bank import write_csv, write_tbx

            write_csv(terms, file) if suffix == ".csv" else write_tbx(terms, Settings.load(project.path).title, file)
        elif is_texts:
            from kg.indexed_texts import as_conllu, as_xml, indexed

            documents = indexed([findings.terminology for findings in project.findings()], terms)
            file.writelines(map(str.encode, (as_xml if suffix == ".xml" else as_conllu)(documents)))
        else:
            from ontoloom.extractors.spaces.word2vec import write_word2vec

            spaces = project.spaces(space, lang=lang)
            if len(spaces) != 1:
                raise UsageError(f"Each language has its own space. Choose one with --lang: {', '.join(spaces)}.")
            write_word2vec(next(iter(spaces.values())), file, binary=suffix == ".bin")


def _write_rdf(project: "Project", part: str, suffix: str, file: BinaryIO) -> None:
    def write(snapshot: Path) -> int:
        file.seek(0)  # a build may have cut an earlier attempt short
        file.truncate()
        write_rdf(snapshot, part, suffix, read_prefixes(snapshot), file)
        return int(json.loads((snapshot / layout.SUMMARY).read_bytes())["unasserted_events"])

    unasserted = project.folder.read(write)
    if unasserted and leaves_out_unasserted(part, suffix):
        project.progress.note(
            f"Left out {unasserted:,} events that the text does not assert: {suffix} has no named graphs. "
            "Export to .trig or .nq to keep them."
        )
