"""A page and an RDF description for each IRI, on the server and as a static site."""
