"""The peers that builds are timed against, each run as a program of its own.

usage: python -m benchmarks.peers spacy|pyate FOLDER
"""

import subprocess
import sys
from pathlib import Path

from ontoloom.extractors import resources

# pyate needs older libraries than ours, so they are kept apart.
PYATE = ("pyate==0.5.5", "pandas<3", "pyahocorasick", "setuptools<80", "python-dateutil<3", "pytz", "six")
PYATE_FOLDER = resources.cache_directory() / "benchmark-pyate"


def install_pyate():
    resources.require_corpora(["state_union"])
    if not (PYATE_FOLDER / "pyate").exists():
        command = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", PYATE_FOLDER, *PYATE]
        subprocess.run(command, check=True)


def parse_with_spacy(texts):
    """The whole pipeline, at the batch size at which it ran fastest here."""
    import spacy

    nlp = spacy.load(resources.require("en_core_web_sm"))
    paragraphs = (" ".join(paragraph.split()) for text in texts for paragraph in text.split("\n\n"))
    print(sum(map(len, nlp.pipe(filter(None, paragraphs), batch_size=16))), "tokens")


def extract_with_pyate(texts):
    """Release 0.5.5 lacks its reference corpus, so it gets as many passages of general English: this is for timing."""
    sys.path.insert(0, str(PYATE_FOLDER))
    import numpy as np
    import pandas as pd
    import spacy
    from pyate import TermExtraction, term_extractor

    speeches = sorted((resources.require_corpora(["state_union"]) / "state_union").glob("19*.txt"))
    general = [line for path in speeches for line in path.read_text(encoding="latin-1").splitlines() if len(line) > 500]
    TermExtraction.config["dtype"] = np.int64
    TermExtraction.nlps["en"] = spacy.load(resources.require("en_core_web_sm"), disable=["parser", "ner"])
    TermExtraction.DEFAULT_GENERAL_DOMAINS["en", 300] = pd.Series(general[:300])
    print(len(term_extractor(pd.Series(texts))), "candidates")


if __name__ == "__main__":
    peer = {"spacy": parse_with_spacy, "pyate": extract_with_pyate}[sys.argv[1]]
    peer([path.read_text(encoding="utf-8") for path in sorted(Path(sys.argv[2]).iterdir())])
