"""Tree kernels, and two classifiers that rest on them: `questions` and `roles`.

Numba and scikit-learn are imported only when a kernel is computed or a classifier is trained.
"""

from ontoloom.extractors.kernels.algebra import FeatureKernel, Kernel
from ontoloom.extractors.kernels.partial_tree import PartialTreeKernel
from ontoloom.extractors.kernels.sentences import Token, parse_sentences, sentence_of
from ontoloom.extractors.kernels.shapes import grct, lct, loct, lpst, lst
from ontoloom.extractors.kernels.smoothed import SmoothedPartialTreeKernel
from ontoloom.extractors.kernels.subset_tree import SubsetTreeKernel
from ontoloom.extractors.kernels.trees import Tree, read_tree, read_trees

__all__ = [
    "FeatureKernel",
    "Kernel",
    "PartialTreeKernel",
    "SmoothedPartialTreeKernel",
    "SubsetTreeKernel",
    "Token",
    "Tree",
    "grct",
    "lct",
    "loct",
    "lpst",
    "lst",
    "parse_sentences",
    "read_tree",
    "read_trees",
    "sentence_of",
]
