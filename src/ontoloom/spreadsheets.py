"""What a spreadsheet would run."""

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
"""A text that starts with one of these is taken for a formula when a delimited file is opened."""
