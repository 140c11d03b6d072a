"""The default model (see `senses`), behind the interface of the classic methods."""

from collections.abc import Sequence
from itertools import groupby

from ontoloom.extractors import encoder
from ontoloom.extractors.disambiguation.method import Choice, Method
from ontoloom.extractors.disambiguation.text import Use
from ontoloom.extractors.frames.labelling import target_state
from ontoloom.extractors.senses import best_sense


class Model(Method):
    def choose(self, uses: Sequence[Use]) -> list[Choice | None]:
        choices: list[Choice | None] = []
        for (text, sentence), its_uses in groupby(uses, lambda use: (use.text, int(use.text.sentence[use.start]))):
            first, after = text.sentence_bounds[sentence : sentence + 2]
            (encoded,) = encoder.encode([[word.form for word in text.words[first:after]]])
            for use in its_uses:
                _, vectors = encoder.read_words(target_state(encoded, range(use.start - first, use.end - first))[None])
                sense = best_sense(vectors[0], use.lemma, use.pos, text.language) if use.pos else None
                choices.append(Choice(*sense) if sense else None)
        return choices
