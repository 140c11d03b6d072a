"""Dates, amounts of money and quantities, read in each language's own notation."""

from ontoloom.extractors.values.amounts import Amount
from ontoloom.extractors.values.dates import Date
from ontoloom.extractors.values.phrases import Reading, Use, Values, load_notation

__all__ = ["Amount", "Date", "Reading", "Use", "Values", "load_notation"]
