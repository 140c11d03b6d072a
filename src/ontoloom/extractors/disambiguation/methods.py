"""The methods that need no training, by name."""

from collections.abc import Mapping

from ontoloom.extractors.disambiguation.annealing import Annealing
from ontoloom.extractors.disambiguation.extended_lesk import ExtendedLesk
from ontoloom.extractors.disambiguation.first_sense import FirstSense
from ontoloom.extractors.disambiguation.lesk import Lesk
from ontoloom.extractors.disambiguation.method import Method
from ontoloom.extractors.disambiguation.model import Model
from ontoloom.extractors.disambiguation.simplified_lesk import SimplifiedLesk

METHODS: Mapping[str, Method] = {
    "model": Model(),
    "first": FirstSense(),
    "lesk": Lesk(),
    "simplified-lesk": SimplifiedLesk(),
    "extended-lesk": ExtendedLesk(),
    "annealing": Annealing(),
}
