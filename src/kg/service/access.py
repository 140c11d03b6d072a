"""Who may change the project.

Writing needs the token in a header, which no browser adds by itself. Pages cannot have a header, so the owner's are
unlocked by a cookie. A browser sends cookies to every port of a host, so the cookie is another secret, for reading.
"""

import hashlib
import hmac
import re
from urllib.parse import urlsplit

from fastapi import HTTPException, Request, Response

from ontoloom.errors import UsageError
from ontoloom.sparql.visits import visit_of


class Access:
    def __init__(self, token: str | None) -> None:
        if token is not None and not re.fullmatch(r"[A-Za-z0-9._~+/=-]{16,200}", token):
            raise UsageError("The token must have 16 to 200 characters, each a letter, a digit or one of ._~+/=-.")
        self._token = token
        self._pass = token and hmac.new(token.encode(), b"reading", "sha256").hexdigest()

    @property
    def is_read_only(self) -> bool:
        return self._token is None

    def may_read_all(self, request: Request) -> bool:
        return self._has_token(request) or _same(request.cookies.get(_cookie_name(request), ""), self._pass)

    def require_token(self, request: Request) -> None:
        if self.is_read_only:
            raise HTTPException(403, "This server is read-only.")
        if _is_from_another_site(request):
            raise HTTPException(403, "Pages of other sites may not change the project.")
        if not self._has_token(request):
            message = (
                "This needs the token. Open the link that `kg serve` printed, or send `Authorization: Bearer ...`."
            )
            raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})

    def admit(self, request: Request, response: Response) -> None:
        is_secure = request.headers.get("origin", "").startswith("https:")
        response.set_cookie(_cookie_name(request), self._pass or "", secure=is_secure, httponly=True, samesite="lax")

    def _has_token(self, request: Request) -> bool:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        return scheme.lower() == "bearer" and _same(given.strip(), self._token)


def _same(given: str, secret: str | None) -> bool:
    return bool(secret) and hmac.compare_digest(given.encode(), (secret or "").encode())


def _cookie_name(request: Request) -> str:
    """Servers on one host must not overwrite each other's."""
    return "ontoloom-" + hashlib.sha256(visit_of(request).url.encode()).hexdigest()[:8]


def _is_from_another_site(request: Request) -> bool:
    """Even one that `--allow-origin` lets read."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin, own = request.headers.get("origin"), (request.headers.get("host"), urlsplit(visit_of(request).url).netloc)
    return origin is not None and origin.partition("://")[2] not in own
