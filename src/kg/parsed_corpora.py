"""The corpora without the encoder's states, which are most of their size and which no look-up of a word reads."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from kg.analyses import Analyses
from kg.folder import Folder
from kg.library import Library, Texts
from kg.settings import Settings
from ontoloom.extractors.analyser import Depth
from ontoloom.extractors.analysis import Analysis
from ontoloom.extractors.corpus import Corpus, Document


def parsed_corpora(folder: Folder, library: Library) -> list[Corpus] | None:
    """One for each language, or None if an analysis is missing. Nothing is analysed, and nothing written."""
    settings = Settings.load(folder.path)
    depth = Depth.TAGS if settings.fast else Depth.PARSE
    analyses, texts, documents = Analyses(folder.analyses, settings.gpu), Texts(folder.texts), defaultdict(list)
    for name, (entry, code) in library.distinct().items():
        if (analysis := analyses.load(entry.text, code, depth)) is None:
            return None
        documents[code].append(Document(name, texts.read(entry), _stateless(analysis), entry.role == "glossary"))
    return [Corpus(documents[code], code) for code in sorted(documents)]


def _stateless(analysis: Analysis) -> Analysis:
    """The tables are copied, as they would keep all the bytes of their file alive."""
    words, events, fillers = analysis.words.copy(), analysis.events.copy(), analysis.fillers.copy()
    return replace(analysis, words=words, events=events, fillers=fillers, states=np.empty((0, 0), np.int8))
