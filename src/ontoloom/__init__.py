"""The parts of Ontoloom. Most programs want `kg`, which puts them together."""
