"""`export`: the file's extension chooses the format, and `--part` what goes into it."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from kg.files import replacing
from kg.graph_exports import GraphExport
from kg.settings import Settings
from ontoloom.errors import OntoloomError, UsageError
from ontoloom.ontology.exports import RDF_FORMATS, Metadata, Selection

if TYPE_CHECKING:
    from kg.project import Project

_PROPERTY_GRAPHS, _VECTORS = (".graphml", ".neo4j"), (".vec", ".bin")
_FORMATS = {
    "ontology": (*RDF_FORMATS, *_PROPERTY_GRAPHS),
    "all": (*RDF_FORMATS, *_PROPERTY_GRAPHS),
    "thesaurus": RDF_FORMATS,
    "lexicon": RDF_FORMATS,
    "terms": (".csv", ".tsv", ".tbx"),
    "mappings": (".tsv", *RDF_FORMATS),
    "texts": (".xml", ".conllu"),
    "vectors": _VECTORS,
}
"""By part. A format's default part is the first that has it."""
_NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Options:
    part: str | None = None
    selection: Selection = field(default_factory=Selection)
    subtree: str | None = None
    """As the user typed it."""
    metadata: Metadata = field(default_factory=Metadata)
    space: str | None = None
    lang: str | None = None


def export(project: "Project", path: Path, options: Options) -> None:
    suffix, part = path.suffix.lower(), _part(path, options.part)
    _refuse_idle_options(part, suffix, options)
    targets = [path / "nodes.csv", path / "relationships.csv"] if suffix == ".neo4j" else [path]
    inputs = {Path(document.path) for document in project.documents()}
    inputs |= {Path(path) for path in [Settings.load(project.path).extend] if path}
    if own := next((target for target in targets if target.resolve() in inputs), None):
        raise OntoloomError(f"{own} is one of the project's own inputs. Export to another name.")
    if part in ("texts", "vectors"):
        with replacing(path.resolve()) as file:
            _write_texts(project, suffix, file) if part == "texts" else _write_vectors(project, suffix, options, file)
        return
    metadata = project_metadata(Settings.load(project.path), options.metadata)
    contents, left_out = project.folder.read_whole(
        lambda snapshot: GraphExport(snapshot, options.selection, options.subtree, metadata).files(part, suffix)
    )
    if suffix in RDF_FORMATS and path.is_file() and path.read_bytes() != contents[0]:
        _refuse_to_lose_edits(project, path)
    for target, content in zip(targets, contents, strict=True):
        with replacing(target.resolve()) as file:
            file.write(content)
    if left_out:
        project.progress.note(
            f"Left out {left_out:,} event{'s' * (left_out > 1)} that the text does not assert: {suffix} has no named "
            "graphs. Export to .trig or .nq to keep them."
        )
    if options.part is None and suffix in (".nq", ".trig"):
        project.progress.note("This is the ontology alone. For the whole data set, with its sentences, add --part all.")


def _refuse_to_lose_edits(project: "Project", path: Path) -> None:
    from kg.importing import holds_new_edits

    if holds_new_edits(project.folder, path):
        raise OntoloomError(
            f"{path} has edits that the project lacks. Keep them with `kg import {path}`, or delete the file first."
        )


def _part(path: Path, asked: str | None) -> str:
    suffix = path.suffix.lower()
    fitting = [part for part, suffixes in _FORMATS.items() if suffix in suffixes]
    if not fitting:
        known = " ".join(dict.fromkeys(suffix for suffixes in _FORMATS.values() for suffix in suffixes))
        raise UsageError(f"The name {path.name!r} does not tell the format. End it in one of: {known}.")
    if asked is None:
        return "mappings" if path.name.lower().endswith(".sssom.tsv") else fitting[0]
    if asked not in _FORMATS:
        raise UsageError(f"There is no part named {asked!r}. Choose one of: {', '.join(_FORMATS)}.")
    if asked not in fitting:
        raise UsageError(f"--part {asked} is written as {' '.join(_FORMATS[asked])}, not as {suffix}.")
    return asked


def _refuse_idle_options(part: str, suffix: str, options: Options) -> None:
    if (options.space or options.lang) and part != "vectors":
        raise UsageError(f"--space and --lang are for word vectors ({' '.join(_VECTORS)}), not for {suffix}.")
    if part in ("texts", "vectors") and (options.selection != Selection() or options.subtree is not None):
        raise UsageError(f"--min-confidence, --max-classes and --subtree filter the graph, not the {part}.")
    has_header = suffix in (*RDF_FORMATS, ".tbx") or part == "mappings"
    if options.metadata != Metadata() and (part == "texts" or not has_header):
        raise UsageError(f"This {suffix} file has no place for a title, description, licence or version.")


def project_metadata(settings: Settings, given: Metadata) -> Metadata:
    chosen = {name: value or getattr(settings, name) or "" for name, value in vars(given).items()}
    return Metadata(**{name: _NOT_TEXT.sub("", value).strip() or None for name, value in chosen.items()})


def _write_texts(project: "Project", suffix: str, file: BinaryIO) -> None:
    from kg.indexed_texts import as_conllu, as_xml, indexed

    documents = indexed([findings.terminology for findings in project.findings()], project.terms())
    file.writelines(map(str.encode, (as_xml if suffix == ".xml" else as_conllu)(documents)))


def _write_vectors(project: "Project", suffix: str, options: Options, file: BinaryIO) -> None:
    from ontoloom.extractors.spaces.word2vec import write_word2vec

    spaces = project.spaces(options.space, lang=options.lang)
    if len(spaces) != 1:
        raise UsageError(f"Each language has its own space. Choose one with --lang: {', '.join(spaces)}.")
    write_word2vec(next(iter(spaces.values())), file, binary=suffix == ".bin")
