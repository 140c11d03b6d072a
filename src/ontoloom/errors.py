"""Failures that a user can act on. Each message names the cause and the remedy."""


class OntoloomError(Exception):
    """The work could not be done."""


class UsageError(OntoloomError):
    """An option or argument is wrong."""


class DocumentError(OntoloomError):
    """One document cannot be used; the others can."""


class ResourceError(OntoloomError):
    """A model or lexicon is missing and could not be fetched."""


class QueryError(OntoloomError):
    """A SPARQL query was malformed, refused or stopped."""
