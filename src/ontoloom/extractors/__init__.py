"""Files to text, text to analyses, and analyses to terms, taxonomy, spaces, senses and frames."""
