"""Records from the extractors to one RDF graph, and that graph to files."""
