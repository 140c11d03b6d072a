"""Any sequence of adds, edits, removes and decisions ends where a fresh build does."""

import shutil

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import kg
from histories import assert_same, files_holding, through_builds
from texts import PUMPS, RIFIUTI, TURBINES, folder

BASE = "https://example.org/test/"
NAMES = ["a", "b", "c", "d"]
# Each text has a word of its own. They share terms, entities and whole sentences, so that one changes another's part.
TEXTS = {
    "qorvath": TURBINES + " Qorvath Energy sold a wind farm to Acme for $3 million in 2020.",
    "zyxwell": PUMPS,
    "vrundig": "Vrundig Ltd. bought two offshore wind turbines. Acme did not acquire Globex. Metals such as copper "
    "and zinc corrode. The wind turbine blade is part of the rotor. A gearbox is a machine that changes speed.",
    "plimzor": "The plimzor valve is a kind of safety valve. A plimzor valve protects the centrifugal pump. Acme Corp. "
    "may sell the plimzor valve. An offshore wind turbine (OWT) needs no centrifugal pump. The OWT has a gearbox.",
    "sgarbuz": RIFIUTI + " La Sgarbuz ha venduto un impianto di incenerimento ad Acme.",
    "yeskorn": "Yes, it is Yeskorn.",
}
DECISIONS = ["reject gearbox", "reject impeller"]

_NAME = st.sampled_from(NAMES)
_WRITE = st.tuples(st.just("write"), _NAME, st.sampled_from(list(TEXTS)))
_STEP = st.one_of(
    _WRITE,
    _WRITE,
    st.tuples(st.sampled_from(["remove", "delete"]), _NAME, st.none()),
    st.tuples(st.just("rename"), _NAME, _NAME),
    st.tuples(st.just("decide"), st.none(), st.sampled_from(DECISIONS)),
)


class History:
    """A project, and beside it which text each of its documents should have."""

    def __init__(self, path, first):
        self.words, self.docs = (
            dict(first),
            folder(path / "docs", **{name: TEXTS[word] for name, word in first.items()}),
        )
        self.project = kg.Project(path / "project")
        self.project.build(self.docs, base=BASE, workers=1)

    def write(self, name, word):
        self.words[name] = word
        self.project.build(folder(self.docs, **{name: TEXTS[word]}))

    def remove(self, name, _):
        self.project.remove(f"{self._take(name)}.txt")
        for path in self.docs.iterdir():
            if path.stem not in self.words:
                path.unlink()

    def delete(self, name, _):
        (self.docs / f"{self._take(name)}.txt").unlink()
        self.project.build()

    def rename(self, name, new):
        words = dict(self.words)
        (self.docs / f"{(old := self._take(name))}.txt").unlink()
        self.write(new, words[old])

    def decide(self, _, decision):
        if decision.split()[1] in {term.term for term in self.project.terms()}:
            self.project.curate(decision)

    def _take(self, name):
        """This document or, if there is none of that name, the first."""
        del self.words[name := name if name in self.words else min(self.words)]
        return name


def fresh_build(history, path, cache):
    """Only the analyses are shared between fresh builds. They depend on nothing but their own text."""
    docs = folder(path / "docs", **{name: TEXTS[word] for name, word in history.words.items()})
    fresh = kg.Project(shutil.copytree(cache, path / "project" / "analyses").parent)
    if (decisions := history.project.path / "curation.txt").exists():
        shutil.copy(decisions, fresh.path)
    fresh.build(docs, base=BASE, workers=1)
    return fresh


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    path = tmp_path_factory.mktemp("all")
    kg.Project(path / "project").build(folder(path / "docs", **TEXTS), workers=1)
    return path / "project" / "analyses"


@through_builds(4)
@given(
    first=st.dictionaries(_NAME, _WRITE.map(lambda step: step[2]), min_size=2),
    steps=st.lists(_STEP, min_size=3, max_size=6),
)
@example(
    first={"a": "qorvath", "b": "zyxwell"},
    steps=[
        ("write", "c", "plimzor"),
        ("write", "d", "qorvath"),
        ("remove", "a", None),
        ("decide", None, "reject gearbox"),
        ("write", "b", "sgarbuz"),
        ("rename", "c", "a"),
        ("write", "d", "vrundig"),
        ("delete", "b", None),
    ],
)
def test_every_step_equals_a_fresh_build_and_keeps_no_removed_text(tmp_path_factory, cache, first, steps):
    path = tmp_path_factory.mktemp("history")
    history = History(path, first)
    for number, (action, *arguments) in enumerate(steps):
        if action != "write" and not history.words:
            continue
        getattr(history, action)(*arguments)
        for word in TEXTS:
            assert bool(files_holding(history.project, word)) == (word in history.words.values()), word
        if history.words:
            assert_same(history.project, fresh_build(history, path / f"fresh-{number}", cache))
        else:
            assert history.project.terms() == history.project.documents() == []
