"""The store and its SPARQL endpoint."""
