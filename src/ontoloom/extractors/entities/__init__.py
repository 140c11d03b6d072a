"""Named individuals: their mentions, their merged spellings, their types, and the words that refer back to them."""

from ontoloom.extractors.entities.coreference import Coreference
from ontoloom.extractors.entities.given_names import given_names
from ontoloom.extractors.entities.kinds import Typing
from ontoloom.extractors.entities.register import Entities, Entity

__all__ = ["Coreference", "Entities", "Entity", "Typing", "given_names"]
