"""Terms: candidates by pattern, variants merged, ranked by a small trained model."""

from ontoloom.extractors.terms.terminology import Term, Terminology

__all__ = ["Term", "Terminology"]
