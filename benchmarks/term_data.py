"""ACTER and ATE-IT as analysed documents with their gold terms. Analyses are cached between runs."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from kg.analyses import Analyses
from kg.workers import Workers
from ontoloom.extractors import reading
from ontoloom.extractors.analyser import Depth
from ontoloom.extractors.corpus import Corpus, Document
from ontoloom.extractors.resources import cache_directory

ACTER_DOMAINS = ("corp", "equi", "wind")
ACTER_LANGUAGES = ("en", "fr", "nl")


@dataclass(frozen=True)
class LabelledCorpus:
    language: str
    domain: str
    documents: list[Document]
    terms: frozenset[str]

    @property
    def corpus(self):
        return Corpus(self.documents, self.language)

    def scores(self, forms):
        """Precision, recall and F1 over unique lower-cased forms, in percent."""
        found = {form.lower() for form in forms}
        right = 100 * len(found & self.terms)
        return right / max(1, len(found)), right / len(self.terms), 2 * right / (len(found) + len(self.terms))


def analysed(texts, language, depth=Depth.STATES):
    analyses = Analyses(cache_directory() / "benchmark-analyses")
    with Workers(None) as workers:
        found = analyses.obtain([(text, language) for text in texts.values()], depth, workers)
    return [Document(name, text, analysis) for (name, text), analysis in zip(texts.items(), found, strict=True)]


def acter(gold: Path, language: str, domain: str, depth=Depth.STATES) -> LabelledCorpus:
    """With named entities (`terms_nes.tsv`)."""
    folder = gold / "acter" / language / domain
    texts = {path.name: reading.read_document(path) for path in sorted((folder / "texts").iterdir())}
    terms = {line.split("\t")[0] for line in (folder / "terms_nes.tsv").read_text(encoding="utf-8").splitlines()}
    return LabelledCorpus(language, domain, analysed(texts, language, depth), frozenset(terms))


def ate_it_rows(gold: Path, split: str):
    rows = json.loads((gold / "ate-it" / f"subtask_a_{split}.json").read_text(encoding="utf-8"))["data"]
    return sorted(rows, key=lambda row: (row["document_id"], row["paragraph_id"], row["sentence_id"]))


def ate_it_texts(gold: Path, split: str):
    sentences = defaultdict(list)
    for row in ate_it_rows(gold, split):
        sentences[row["document_id"]].append(row["sentence_text"].strip())
    return {name: reading.clean_text("\n\n".join(its_sentences)) for name, its_sentences in sentences.items()}


def ate_it(gold: Path, split: str) -> LabelledCorpus:
    terms = {term for row in ate_it_rows(gold, split) for term in row["term_list"]}
    return LabelledCorpus("it", "waste", analysed(ate_it_texts(gold, split), "it"), frozenset(terms))
