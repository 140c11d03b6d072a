"""Word spaces: a vector for each word or term, from the company it keeps.

Only what needs no more than NumPy is imported here, so that a look-up in a saved space starts at once.
"""

from ontoloom.extractors.spaces.space import Measure, Space

__all__ = ["Measure", "Space"]
