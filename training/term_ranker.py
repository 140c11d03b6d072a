"""Fit the term rankers on ACTER and on ATE-IT's training set.

usage: python -m training.term_ranker GOLD_FOLDER
"""

import json
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.term_data import ACTER_DOMAINS, ACTER_LANGUAGES, LabelledCorpus, acter, ate_it
from ontoloom.extractors.analyser import Depth
from ontoloom.extractors.analysis import CONTENT_POS, Analysis
from ontoloom.extractors.corpus import Corpus, Document
from ontoloom.extractors.terms.evidence import Candidates
from ontoloom.extractors.terms.features import describe
from ontoloom.extractors.terms.ranking import RANKERS_FILE, Coefficients, Ranker, groups

REGULARISATION = 0.05
GROUP_SCALE = 0.5  # of a group's departure from the shared coefficients; a smaller scale is a stronger penalty
STATE_SCALE = 0.25
OTHER_LANGUAGES_WEIGHT = 0.05
TERM_WEIGHTS = {"it": 2}  # ATE-IT lists no nested terms and none of other fields, so its terms count for more
EXCERPTS = {3: 60, 15: 25, 120: 6}  # sentences: how many such excerpts of each corpus, so that short texts score right


@dataclass(frozen=True)
class Examples:
    language: str
    domain: str
    names: list[str]
    features: np.ndarray
    states: np.ndarray
    groups: np.ndarray
    labels: np.ndarray
    from_excerpt: np.ndarray


def examples(labelled: LabelledCorpus) -> Examples:
    random = np.random.default_rng(0)
    lengths = np.array([len(document.analysis.words) for document in labelled.documents])
    corpora = [labelled.corpus]
    for sentences, count in EXCERPTS.items():
        for number in random.choice(len(lengths), count, p=lengths / lengths.sum()):
            corpora.append(Corpus([excerpt(labelled.documents[number], sentences, random)], labelled.language))
    parts = []
    for candidates in filter(len, map(Candidates, corpora)):
        described = describe(candidates)
        columns = (
            np.stack(list(described.values()), axis=1, dtype=np.float32),
            candidates.composition @ candidates.centred_vectors
            if corpora[0].encoded
            else np.empty((len(candidates), 0)),
            groups(candidates),
            labels(candidates, labelled.terms),
            np.full(len(candidates), candidates.corpus is not corpora[0]),
        )
        parts.append([column[~candidates.is_empty] for column in columns])
    columns = map(np.concatenate, zip(*parts, strict=True))
    return Examples(labelled.language, labelled.domain, list(described), *columns)


def excerpt(document: Document, sentences: int, random) -> Document:
    whole = document.analysis
    first = random.integers(max(1, whole.sentence_count - sentences))
    kept = (whole.words["sentence"] >= first) & (whole.words["sentence"] < first + sentences)
    words = whole.words[kept]
    words["sentence"] -= first
    used, renumbered = np.unique([words[column] for column in ("form", "lemma", "relation")], return_inverse=True)
    words["form"], words["lemma"], words["relation"] = renumbered.reshape(3, -1)
    states = whole.states[kept[np.isin(whole.words["pos"], CONTENT_POS)]] if whole.states.size else whole.states
    part = Analysis([whole.strings[at] for at in used], words, states, whole.events[:0], whole.fillers[:0])
    return Document(document.name, document.text, part)


def labels(candidates: Candidates, terms) -> np.ndarray:
    """A candidate is a term if at least half of its spellings are on the gold list."""
    mentions, forms = candidates.mentions, [set() for _ in range(len(candidates))]
    for candidate, start, end in zip(mentions.candidate, mentions.start, mentions.end, strict=True):
        forms[candidate].add(candidates.corpus.text(start, end).lower())
    return np.array([2 * len(its_forms & terms) >= len(its_forms) for its_forms in forms])


def fit(sets: list[Examples], language: str | None) -> Ranker:
    """A ranker for one language, which the other languages' examples steady, or for any language."""
    return Ranker(short=coefficients(sets, language, True), long=coefficients(sets, language, False))


def coefficients(sets: list[Examples], language: str | None, short: bool) -> Coefficients:
    features, states, group, targets = (
        np.concatenate([getattr(one, name)[one.from_excerpt == short] for one in sets])
        for name in ("features", "states", "groups", "labels")
    )
    own = np.concatenate([np.full((one.from_excerpt == short).sum(), language in (None, one.language)) for one in sets])
    term_weight = np.concatenate(
        [np.full((one.from_excerpt == short).sum(), TERM_WEIGHTS.get(one.language, 1)) for one in sets]
    )
    mean, spread = features.mean(axis=0), features.std(axis=0) + 0.01
    scaled = np.hstack([(features - mean) / spread, np.ones((len(features), 1), np.float32)])
    by_group = [np.float32(GROUP_SCALE) * scaled * (group == number)[:, None] for number in (1, 2)]
    state_mean = states.mean(axis=0)
    inputs = np.hstack([scaled, *by_group, np.float32(STATE_SCALE) * (states - state_mean)])
    model = LogisticRegression(C=REGULARISATION, max_iter=500, tol=3e-4)
    model.fit(
        inputs, targets, sample_weight=np.where(own, 1, OTHER_LANGUAGES_WEIGHT) * np.where(targets, term_weight, 1)
    )

    shared, *departures, state = np.split(model.coef_[0].astype(float), np.arange(1, 4) * scaled.shape[1])
    weights = np.stack([shared, *(shared + GROUP_SCALE * departure for departure in departures)])
    slopes, state = weights[:, :-1] / spread, STATE_SCALE * state
    intercepts = model.intercept_[0] + weights[:, -1] - slopes @ mean - state @ state_mean
    by_name = dict(zip(sets[0].names, slopes.T.round(5).tolist(), strict=True))
    return Coefficients(intercepts.round(5).tolist(), by_name, state.round(5).tolist())


def all_examples(gold: Path) -> list[Examples]:
    corpora = [acter(gold, language, domain) for language in ACTER_LANGUAGES for domain in ACTER_DOMAINS]
    return [examples(labelled) for labelled in [*corpora, ate_it(gold, "train")]]


def fast_examples(gold: Path) -> list[Examples]:
    return [examples(acter(gold, "en", domain, Depth.TAGS)) for domain in ACTER_DOMAINS]


def main(gold: Path):
    sets = all_examples(gold)
    rankers = {language or "any": asdict(fit(sets, language)) for language in (*ACTER_LANGUAGES, "it", None)}
    rankers["fast"] = asdict(fit(fast_examples(gold), None))
    RANKERS_FILE.write_text(json.dumps(rankers, separators=(",", ":")), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
