"""A client of the SPARQL 1.1 Graph Store HTTP Protocol, for loading another triple store."""

import os
import re
from urllib.parse import quote, urlsplit

import requests
from requests.auth import HTTPBasicAuth, HTTPDigestAuth

from ontoloom.errors import OntoloomError, UsageError
from ontoloom.sparql.origins import is_loopback

USER, PASSWORD, TOKEN, ALLOW_HTTP = (f"ONTOLOOM_STORE_{name}" for name in ("USER", "PASSWORD", "TOKEN", "ALLOW_HTTP"))
_SECONDS = (15, 1800)  # To connect, and to answer: a store may take its time over a large graph.
_HEADERS = {"GET": {"Accept": "application/n-triples, text/turtle;q=0.9"}, "PUT": {"Content-Type": "text/turtle"}}
_EXAMPLES = "such as http://localhost:3030/ds/data (Fuseki) or http://localhost:8890/sparql-graph-crud-auth (Virtuoso)"


class GraphStore:
    """A graph is named by its IRI, or None for the default graph. Credentials come from the environment."""

    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_address = False
        if not is_address:
            raise UsageError(f"That is not the address of a Graph Store. Give one {_EXAMPLES}.")
        if "@" in parts.netloc:
            raise UsageError(f"Keep credentials out of the URL: set {USER} and {PASSWORD}.")
        if re.search(r"(^|&)(graph|graph-uri|default)(=|&|$)", parts.query):
            raise UsageError("Leave the graph out of the URL, and name it with --graph.")
        self._url = parts._replace(fragment="").geturl() + ("&" if parts.query else "?")
        self._place = parts.netloc
        self._is_overheard = parts.scheme == "http" and not is_loopback(parts.hostname or "")
        self._session = requests.Session()
        if token := os.environ.get(TOKEN, "").strip():
            if not re.fullmatch(r"[!-~]+", token):
                raise UsageError(f"{TOKEN} has spaces or characters outside ASCII. Set it to the token alone.")
            self._refuse_plain_secrets()
            self._session.headers["Authorization"] = f"Bearer {token}"

    def beginning(self, graph: str | None) -> str:
        """The first stretch of what the graph holds, in some RDF syntax. Empty if the store does not have it."""
        with self._request("GET", graph, absent_is_fine=True) as response:
            if response.status_code == 404:
                return ""
            if "html" in response.headers.get("content-type", ""):
                raise OntoloomError(
                    f"{self._place} answers with a web page. Give a Graph Store's address, {_EXAMPLES}."
                )
            return next(response.iter_content(1 << 16), b"").decode(errors="replace")

    def replace(self, graph: str | None, triples: bytes) -> None:
        """`triples` are N-Triples, sent as the Turtle that they also are, which every store reads."""
        self._request("PUT", graph, triples).close()

    def delete(self, graph: str | None) -> None:
        self._request("DELETE", graph, absent_is_fine=True).close()

    def _request(
        self, method: str, graph: str | None, body: bytes | None = None, *, absent_is_fine: bool = False
    ) -> requests.Response:
        def send() -> requests.Response:
            url = self._url + ("default" if graph is None else f"graph={quote(graph, safe='')}")
            headers = _HEADERS.get(method)
            # A redirect could take the graph to a place that the user never named.
            return self._session.request(
                method, url, data=body, headers=headers, timeout=_SECONDS, stream=True, allow_redirects=False
            )

        try:
            response = send()
            if response.status_code == 401 and self._session.auth is None and os.environ.get(USER):
                response.close()
                self._log_in(response.headers.get("www-authenticate", ""))
                response = send()
            if 200 <= response.status_code < 300 or (absent_is_fine and response.status_code == 404):
                return response
            with response:
                raise OntoloomError(f"{self._place} refused the {method}: {_reason(response)}")
        except requests.RequestException as error:
            causes = {
                requests.exceptions.SSLError: "its certificate is not trusted",
                requests.Timeout: "it took too long",
            }
            cause = next((text for kind, text in causes.items() if isinstance(error, kind)), "the connection failed")
            raise OntoloomError(
                f"No answer from {self._place}: {cause}. Check the URL, and that the store runs."
            ) from None

    def _log_in(self, challenge: str) -> None:
        user, password = os.environ[USER], os.environ.get(PASSWORD, "")
        if re.search(r"(^|,)\s*digest\s", challenge, re.IGNORECASE):
            self._session.auth = HTTPDigestAuth(user, password)
        else:
            self._refuse_plain_secrets()
            self._session.auth = HTTPBasicAuth(user.encode(), password.encode())

    def _refuse_plain_secrets(self) -> None:
        if self._is_overheard and os.environ.get(ALLOW_HTTP) != "1":
            raise OntoloomError(
                f"The credentials would reach {self._place} unencrypted. Use https, or set {ALLOW_HTTP}=1 if the "
                "network is your own."
            )


def _reason(response: requests.Response) -> str:
    status = f"{response.status_code} {response.reason}"
    if response.status_code in (401, 403):
        return f"{status}. Set {USER} and {PASSWORD}, or {TOKEN}, to an account that may write."
    if response.is_redirect:
        return (
            f"{status}. If you trust the new place, publish to it: {response.headers['location'].partition('?')[0]!r}."
        )
    text = re.sub(r"<[^>]*>", " ", next(response.iter_content(2000), b"").decode(errors="replace"))
    detail = "".join(filter(str.isprintable, " ".join(text.split())))[:300]
    hint = f" Give a Graph Store's address, {_EXAMPLES}." if response.status_code in (400, 404, 405, 501) else ""
    return f"{status}. {detail}{hint}".strip()
