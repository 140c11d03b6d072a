"""The review queue's question about a term that seems to hide two concepts. Worked out when asked, never in a build."""

import json
import math
from functools import lru_cache
from pathlib import Path

from threadpoolctl import threadpool_limits

from kg import folder as layout
from kg.curated_snapshot import extracted
from kg.pipeline import depth_of, stored_corpora
from kg.records import TermRecord
from kg.settings import Settings
from ontoloom.extractors.analyser import Depth
from ontoloom.extractors.disambiguation.induction import InducedSense, Induction
from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.decisions import Decision
from ontoloom.ontology.curation.doubts import Doubt
from ontoloom.ontology.curation.editable import EditableGraph
from ontoloom.ontology.curation.names import Names
from ontoloom.ontology.statements import text
from ontoloom.progress import Progress

_MOST_TERMS = 200
_LEAST_FREQUENCY = 16
_CONFIDENCE = 0.5  # the clusters say that it is worth a look, and no more


def ambiguity_doubts(
    folder: layout.Folder, snapshot: Path, graph: EditableGraph, names: Names, progress: Progress
) -> list[Doubt]:
    """The question is settled once the class is accepted, or there is a class such as "plant (steel)"."""
    fingerprint = json.loads((snapshot / layout.SUMMARY).read_bytes())["fingerprint"]
    labels = [graph.label(node) for node, _, _ in graph.pointing_at(nodes.CLASS, nodes.TYPE)]
    told_apart, doubts = {label.partition(" (")[0] for label in labels if " (" in label}, []
    for term, (main, other) in _ambiguous(folder.path.absolute(), fingerprint, progress):
        node = f"<{term.iri}>"
        is_open = graph.values(node, nodes.FREQUENCY) and not graph.values(node, nodes.ACCEPTED)
        if not is_open or (label := graph.label(node, term.language)) in told_apart:
            continue
        near, far = (", ".join(sense.keywords[:3]) for sense in (main, other))
        second = text(f"{label} ({other.keywords[0]})", term.language)
        doubts.append(
            Doubt(
                "ambiguity",
                f"Is “{label}” one concept, both near “{near}” and near “{far}”?",
                label,
                term.iri,
                None,
                None,
                _CONFIDENCE,
                round((1 - _CONFIDENCE) * math.log2(2 + other.share * term.frequency), 3),
                other.examples[0].text,
                None,
                other.examples[0].document,
                Decision("accept", node).written(names),
                Decision("add", f"<{term.iri}-second-sense>", text=second).written(names),
            )
        )
    return doubts


@lru_cache(maxsize=1)
def _ambiguous(project: Path, fingerprint: str, progress: Progress) -> list[tuple[TermRecord, list[InducedSense]]]:
    """Decisions leave the fingerprint as it is, so a review pays for this once."""
    folder = layout.Folder(project)
    records = folder.read(lambda snapshot: json.loads((extracted(snapshot) / layout.TERMS).read_bytes()))
    terms = [TermRecord(**one) for one in records if one["kind"] == "concept" and one["frequency"] >= _LEAST_FREQUENCY]
    if not terms or depth_of(Settings.load(project)) < Depth.STATES:
        return []
    inductions = {corpus.language.code: Induction(corpus) for corpus in stored_corpora(folder, progress)}
    with threadpool_limits(1):
        found = [
            (term, inductions[term.language].two_concepts(term.term))
            for term in terms[:_MOST_TERMS]
            if term.language in inductions
        ]
    return [(term, senses) for term, senses in found if senses and all(sense.keywords for sense in senses)]
