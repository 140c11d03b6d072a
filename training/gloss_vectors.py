"""Give every WordNet synset a gloss vector in the model's `senses.npz`.

usage: python -m training.gloss_vectors CHECKPOINT.npz

Training exports vectors only for the synsets of ambiguous English words. Other languages choose among other synsets,
and a word's only sense needs a vector before it can be found unfitting. Existing vectors are kept as they are.
"""

import sys

import numpy as np
from scipy.special import erf

from ontoloom.extractors import encoder
from ontoloom.extractors.wordnet import wordnet

PIECES = 34  # as in training, between the begin and end marks


def gloss_words(synset):
    """The text that training used: "lemmas: definition (hypernym)"."""
    text = f"{', '.join(synset.lemmas[:3]).lower()}: {synset.definition}"
    parents = synset.related("@", "@i")
    words = (f"{text} ({wordnet().synset(parents[0]).lemmas[0].lower()})" if parents else text).split()
    pieces = np.cumsum([len(encoder.word_pieces(word)) for word in words])
    return words[: max(1, int((pieces <= PIECES).sum()))]


def gloss_head(checkpoint):
    def layer(name):
        return checkpoint[f"{name}.weight"] * checkpoint[f"{name}.weight/scale"], checkpoint[f"{name}.bias"]

    (first, first_bias), (second, second_bias) = layer("gloss.0"), layer("gloss.3")

    def apply(states):
        hidden = states @ first.T + first_bias
        return (hidden * (1 + erf(hidden / np.sqrt(2))) / 2) @ second.T + second_bias

    return apply


def main(checkpoint_file):
    path = encoder.MODEL_FOLDER / "senses.npz"
    table, head = dict(np.load(path)), gloss_head(np.load(checkpoint_file))
    known = set(table["synsets"].astype(str))
    everything = [
        f"{line[:8]}-{pos}"
        for pos, name in zip("nvar", ("noun", "verb", "adj", "adv"), strict=True)
        for line in (wordnet().folder / f"data.{name}").read_text().splitlines()
        if line[0] != " "
    ]
    missing = [synset for synset in everything if synset not in known]
    for at in range(0, len(missing), 2000):
        batch = missing[at : at + 2000]
        encoded = encoder.encode([gloss_words(wordnet().synset(synset)) for synset in batch])
        vectors = head(np.stack([sentence.pieces.mean(axis=0) for sentence in encoded]))
        rounded = np.round(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
        table["vectors"] = np.concatenate([table["vectors"], rounded])
        table["synsets"] = np.concatenate([table["synsets"], np.array(batch, "S10")])
    np.savez_compressed(path, **table)
    print(f"Added {len(missing)} vectors to {len(known)}.")


if __name__ == "__main__":
    main(sys.argv[1])
