"""The ways in which a query fails, each with the HTTP status that reports it."""

from ontoloom.errors import QueryError

READ_ONLY = "The graph is read-only: updates and LOAD are refused. To change it, change the documents and build again."
NO_GRAPH = "There is no graph yet. Run `kg build` on your documents first."
NO_SERVICE = "SERVICE is refused: a query may not reach the network. Query the other endpoint directly."


class QueryFailure(QueryError):
    """A failure that is not the client's fault, and the base of the others."""

    status = 500


class MalformedQuery(QueryFailure):
    """The query, or the request that carries it, cannot be understood."""

    status = 400


class RefusedQuery(QueryFailure):
    """The query would write to the graph or reach the network."""

    status = 403


class NotFound(QueryFailure):
    """The graph says nothing of the IRI that a path stands for."""

    status = 404


class UnfitFormat(QueryFailure):
    """None of the formats asked for can hold this kind of answer."""

    status = 406


class OversizedQuery(QueryFailure):
    """The query's text is over the size limit."""

    status = 413


class UnsupportedBody(QueryFailure):
    """A POST's body is neither a form nor a query."""

    status = 415


class CostlyQuery(QueryFailure):
    """The answer, or the memory needed to find it, is over the limit."""

    status = 422


class Unavailable(QueryFailure):
    """There is no graph yet, or no worker free."""

    status = 503


class QueryTimeout(QueryFailure):
    """The query was stopped at the time limit."""

    status = 504

    @classmethod
    def after(cls, seconds: float) -> "QueryTimeout":
        return cls(
            f"The query was stopped at the time limit of {seconds:g} s. "
            "Narrow it, check that its patterns share variables, or raise the time limit."
        )
