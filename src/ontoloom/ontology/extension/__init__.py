"""Extending an ontology or thesaurus that the user already has. "Theirs" is that; "ours" is what the text gave."""
