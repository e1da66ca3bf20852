from collections.abc import Callable

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponseBase

View = Callable[[HttpRequest], HttpResponseBase]


def allow_own_sockets(get_response: View) -> View:
    """Names the site's sockets in the CSP, as Safari does not count them as 'self'."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        sockets = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
        response: HttpResponseBase = csp_update({"connect-src": [sockets]})(get_response)(request)
        return response

    return middleware


def follow_scheme(get_response: View) -> View:
    """Protections that need HTTPS. One server may be on a LAN and behind a TLS tunnel at once."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if request.is_secure():
            response.setdefault("Cross-Origin-Opener-Policy", "same-origin")
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware


def read_as_utf8(get_response: View) -> View:
    """Our pages send nothing else, and some charsets decode to text that no database can store."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.encoding:
            request.encoding = "utf-8"
        return get_response(request)

    return middleware
