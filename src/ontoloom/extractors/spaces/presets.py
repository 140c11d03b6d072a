"""The well-known spaces by name. Each is a function from targets to a space."""

from collections.abc import Callable, Mapping

from ontoloom.errors import UsageError
from ontoloom.extractors.spaces.contexts import Dependencies, Paragraphs, Window
from ontoloom.extractors.spaces.design import Blend, Design
from ontoloom.extractors.spaces.incremental import IncrementalSemanticAnalysis, RandomIndexing
from ontoloom.extractors.spaces.space import Space
from ontoloom.extractors.spaces.svd import Svd
from ontoloom.extractors.spaces.targets import Targets
from ontoloom.extractors.spaces.term_space import term_space
from ontoloom.extractors.spaces.tuples import TupleSpace
from ontoloom.extractors.terms import Terminology

_TOPIC = Design(
    Window(8, content_only=True), svd=Svd(300, skipped=5, most_targets=6000), most_contexts=15_000, most_uses=2000
)
_FUNCTION = Design(
    Window(2, directed=True), svd=Svd(200, skipped=5, most_targets=3000), most_contexts=10_000, most_uses=2000
)
_PASSAGE = Design(Paragraphs(), "entropy", svd=Svd(200, skipped=2, most_targets=10_000))
PPMI = Blend([(_TOPIC, 0.52), (_FUNCTION, 0.33), (_PASSAGE, 0.15)])
"""Positive PMI and SVD (Levy, Goldberg and Dagan 2015). A wide window finds what is related and a narrow one what
can take a word's place; likeness needs both (Turney 2012). Shared paragraphs add a little to the first."""

LSA = Design(Paragraphs(), "entropy", svd=Svd(300, power=1), normalised=False)
"""Latent Semantic Analysis (Landauer and Dumais 1997)."""

HAL = Design(Window(10, directed=True, across_sentences=True), "frequency", "euclidean")
"""Hyperspace Analogue to Language (Lund and Burgess 1996)."""

DEPENDENCY = Design(Dependencies(), "log-likelihood")
"""A dependency-based space (Padó and Lapata 2007), with paths of one link."""

SPACES: Mapping[str, Callable[[Targets], Space]] = {
    "ppmi": PPMI,
    "lsa": LSA,
    "hal": HAL,
    "dependency": DEPENDENCY,
    "random-indexing": lambda targets: RandomIndexing().update(targets).space(),
    "isa": lambda targets: IncrementalSemanticAnalysis().update(targets).space(),
    "tuples": lambda targets: TupleSpace(targets).word_by_link_word(),
}

DEFAULT_PRESET = "terms"
PRESETS = (DEFAULT_PRESET, *SPACES)


def space_of(terminology: Terminology, preset: str = DEFAULT_PRESET) -> Space:
    """The named space over a corpus's terms and other content words. The default is the one that a build makes."""
    if preset not in PRESETS:
        raise UsageError(f"There is no word space named {preset!r}. Choose from: {', '.join(PRESETS)}.")
    return term_space(terminology) if preset == DEFAULT_PRESET else SPACES[preset](Targets.terms(terminology))
