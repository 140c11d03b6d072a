"""The class hierarchy, the other relations among classes, and their definitions."""

from ontoloom.extractors.taxonomy.definitions import ClassDefinition, find_definitions
from ontoloom.extractors.taxonomy.edges import Edge, Instance
from ontoloom.extractors.taxonomy.hierarchy import Taxonomy
from ontoloom.extractors.taxonomy.relations import Relation, find_relations

__all__ = ["ClassDefinition", "Edge", "Instance", "Relation", "Taxonomy", "find_definitions", "find_relations"]
