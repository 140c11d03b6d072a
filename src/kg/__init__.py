"""Ontoloom."""
