from functools import cache
from pathlib import Path

import pytest

from ontoloom.extractors import analyser, reading
from ontoloom.extractors.analyser import Depth
from ontoloom.extractors.analysis import Analysis
from ontoloom.extractors.corpus import Corpus, Document
from ontoloom.extractors.findings import Findings
from ontoloom.extractors.reading.glossary import read_glossary
from ontoloom.extractors.roots import Root

EXAMPLES = Path(__file__).parents[2] / "examples"


class Tree:
    """What was found in some text, by label."""

    def __init__(self, documents, language):
        self.findings = Findings(Corpus(documents, language))
        self.classes = {term.label: term for term in self.findings.taxonomy.classes}
        self.methods = {
            (edge.child.label, edge.parent.name if isinstance(edge.parent, Root) else edge.parent.label): edge.method
            for edge in self.findings.taxonomy.edges
        }
        self.relations = {(one.term.label, one.kind, one.other.label) for one in self.findings.class_relations}

    def parents(self, label):
        assert label in self.classes, sorted(self.classes)
        return {parent for child, parent in self.methods if child == label}

    def above(self, label):
        parents = self.parents(label)
        return parents.union(*(self.above(parent) for parent in parents if parent in self.classes))

    def meaning(self, label):
        return self.findings.meanings.of(self.classes[label])


@cache
def document(text, language, depth=Depth.STATES, is_glossary=False):
    parts = [analyser.analyse(passage, language, depth) for passage in analyser.passages(text)]
    return Document(text[:20], text, Analysis.join(parts), is_glossary)


@pytest.fixture
def tree_of(tmp_path):
    def build(text, language="en", glossary=None):
        documents = [document(text, language)]
        if glossary:
            (tmp_path / "glossary.txt").write_text(glossary, encoding="utf-8")
            documents.append(document(read_glossary(tmp_path / "glossary.txt"), language, is_glossary=True))
        return Tree(documents, language)

    return build


@pytest.fixture(scope="session")
def sample_at():
    paths = sorted((EXAMPLES / "wind-energy").iterdir())
    return cache(lambda depth: Tree([document(reading.read_document(path), "en", depth) for path in paths], "en"))


@pytest.fixture(scope="session")
def sample(sample_at):
    return sample_at(Depth.STATES)
