"""What a term means in this corpus: its WordNet sense, if one fits, and the root that it belongs under."""

from ontoloom.extractors.meanings.discourse import Meaning, Meanings

__all__ = ["Meaning", "Meanings"]
