"""The class hierarchy: edges proposed from several kinds of evidence, and one acyclic selection of them."""

from ontoloom.extractors.taxonomy.edges import Edge
from ontoloom.extractors.taxonomy.hierarchy import Taxonomy

__all__ = ["Edge", "Taxonomy"]
