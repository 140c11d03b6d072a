"""The graph's files in a snapshot: sorted N-Triples. Exports are made from these, since the store rewrites literals."""

from ontoloom.ontology.vocabulary import UNASSERTED_GRAPH

ONTOLOGY = "ontology.nt"
"""Classes and properties."""
INDIVIDUALS = "individuals.nt"
"""Entities, asserted events and their things, sentences and documents."""
UNASSERTED = "unasserted.nt"
DECLARATIONS = "declarations.nt"
"""`a owl:NamedIndividual`, for OWL tools. It is left out of the store, where it would answer every `?x a ?type`."""
THEIR_ONTOLOGY = "their-ontology.nt"
"""The OWL ontology that the project extends, and its imports, less their headers. Only there with `--extend`."""
THEIR_THESAURUS = "their-thesaurus.nt"
"""The SKOS thesaurus that the project extends, whole. A class of ours has the `skos:exactMatch` of its concept."""

OF_INDIVIDUALS = (INDIVIDUALS, UNASSERTED, DECLARATIONS)
IN_THE_STORE = {ONTOLOGY: None, INDIVIDUALS: None, UNASSERTED: UNASSERTED_GRAPH}
IN_THE_STORE |= {THEIR_ONTOLOGY: None, THEIR_THESAURUS: None}
"""Each with its named graph."""
