"""spaCy, set up for our needs: paragraphs in, sentences of whole words out."""

import gc
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from ontoloom.collector import long_lived
from ontoloom.extractors import resources
from ontoloom.extractors.languages import language

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span

_HYPHENS = frozenset("-‐‑")
_LONGEST_SPLIT = 200  # characters
_PARAGRAPHS_A_BATCH = 16  # measured: spaCy's default of 1,000 falls out of the processor's cache
_AROUND_A_NAME = 6  # words: the recogniser sees four to each side
_MOST_SPELLINGS = 150_000

_pipelines: dict[str, "Language"] = {}


def pipeline(language_code: str) -> "Language":
    """spaCy keeps every spelling that it meets, so now and then it is loaded afresh."""
    if language_code in _pipelines and len(_pipelines[language_code].vocab) > _MOST_SPELLINGS:
        _pipelines.pop(language_code, None)
        gc.collect()
    return _pipelines.get(language_code) or _pipelines.setdefault(language_code, _load(language_code))


@long_lived()
def _load(language_code: str) -> "Language":
    from ontoloom.extractors.parsing_pipeline import load

    nlp = load(resources.require(language(language_code).spacy_model))
    # spaCy peels punctuation off a word one mark at a time, which on a ruled line takes quadratic time.
    tokenizer: Any = nlp.tokenizer
    is_whole = tokenizer.token_match
    tokenizer.token_match = lambda text: len(text) > _LONGEST_SPLIT or bool(is_whole and is_whole(text))
    nlp.add_pipe("sentencizer")  # for when the parser is skipped
    return nlp


@contextmanager
def on_one_thread() -> Iterator[None]:
    """spaCy's sums must not depend on the number of cores, and its matrices are too small to share out."""
    with _thread_pools().limit(limits=1, user_api="blas"):
        yield


@cache
def _thread_pools() -> Any:
    import numpy  # noqa: F401 (the controller sees only the libraries that are loaded)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@on_one_thread()
def parse(paragraphs: Sequence[str], language_code: str, *, tags_only: bool = False) -> list[tuple["Doc", list[int]]]:
    """Each paragraph's parse, with where each of its tokens starts in the paragraph."""
    nlp = pipeline(language_code)
    tokenised = [_without_white_space(nlp, paragraph) for paragraph in paragraphs]
    skipped = ["ner", "parser"] if tags_only else ["ner", "sentencizer"]
    docs = list(nlp.pipe((doc for doc, _ in tokenised), batch_size=_PARAGRAPHS_A_BATCH, disable=skipped))
    if not tags_only:
        find_entities(nlp, docs)
    parsed = []
    for doc, starts in tokenised:
        in_paragraph = dict(zip((token.idx for token in doc), starts, strict=True))
        join_hyphenated(doc)
        parsed.append((doc, [in_paragraph[token.idx] for token in doc]))
    return parsed


def join_hyphenated(doc: "Doc") -> None:
    """Make one token of "tip-speed" and "horizontal-axis", which terms must not be cut within."""
    with doc.retokenize() as retokenizer:
        for start, end in _hyphenated(doc):
            span, last = doc[start:end], doc[end - 1]
            pos = last.pos_
            if pos not in ("NOUN", "PROPN", "ADJ", "NUM") and span.root.pos_ != "VERB":
                pos = span.root.pos_ if span.root.pos_ in ("NOUN", "PROPN") else "ADJ"
            elif pos not in ("NOUN", "PROPN", "ADJ", "NUM"):
                pos = "ADJ" if span.root.dep_ in ("amod", "compound", "nmod", "acomp") else "VERB"
            tagged = last if pos == last.pos_ else span.root
            lemma = span.text[: last.idx - span.start_char] + last.lemma_
            retokenizer.merge(span, attrs={"POS": pos, "TAG": tagged.tag_, "MORPH": str(tagged.morph), "LEMMA": lemma})


def _hyphenated(doc: "Doc") -> Iterator[tuple[int, int]]:
    start = end = 0
    for hyphen in (token.i for token in doc[1:-1] if token.text in _HYPHENS):
        before, after = doc[hyphen - 1], doc[hyphen + 1]
        joined = not (before.whitespace_ or doc[hyphen].whitespace_ or doc[hyphen].is_sent_start or after.is_sent_start)
        if joined and before.text[-1].isalnum() and after.text[0].isalnum():
            if hyphen != end:
                if end:
                    yield start, end
                start = hyphen - 1
            end = hyphen + 2
    if end:
        yield start, end


def _without_white_space(nlp: "Language", paragraph: str) -> tuple["Doc", list[int]]:
    """Line breaks and runs of spaces would become tokens, and mislead the parser."""
    runs = [match.span() for match in re.finditer(r"\S+", paragraph)]
    doc = nlp.make_doc(" ".join(paragraph[start:end] for start, end in runs))
    starts, run, shift = [], iter(runs), 0
    follows_space = True
    for token in doc:
        if follows_space:
            shift = next(run)[0] - token.idx
        starts.append(token.idx + shift)
        follows_space = bool(token.whitespace_)
    return doc, starts


def find_entities(nlp: "Language", docs: Iterable["Doc"]) -> None:
    """Run the recogniser, which costs more than the rest of spaCy, only where there may be a name."""
    from spacy.tokens import Doc, Span

    stretches = [stretch for doc in docs for sentence in doc.sents for stretch in _around_capitals(sentence)]
    copies = (
        Doc(nlp.vocab, [t.text for t in stretch], [bool(t.whitespace_) for t in stretch]) for stretch in stretches
    )
    recognised = nlp.get_pipe("ner").pipe(copies, batch_size=8 * _PARAGRAPHS_A_BATCH)  # type: ignore[attr-defined]
    for stretch, copy in zip(stretches, recognised, strict=True):
        at = stretch.start
        if spans := [Span(stretch.doc, at + entity.start, at + entity.end, entity.label) for entity in copy.ents]:
            stretch.doc.set_ents(spans, default="unmodified")


def _around_capitals(sentence: "Span") -> list["Span"]:
    """The stretches of a sentence that hold its capitalised words; none if it has no proper noun."""
    if not any(token.pos_ == "PROPN" and not token.is_lower for token in sentence):
        return []
    stretches: list[list[int]] = []
    for token in sentence:
        may_be_in_a_name = token.pos_ in ("PROPN", "NOUN") or token.i > sentence.start
        if may_be_in_a_name and token.orth != token.lower:
            start, end = max(token.i - _AROUND_A_NAME, sentence.start), min(token.i + 1 + _AROUND_A_NAME, sentence.end)
            if stretches and start <= stretches[-1][1]:
                stretches[-1][1] = end
            else:
                stretches.append([start, end])
    return [sentence.doc[start:end] for start, end in stretches]
