"""ASGI middleware that decides whom to believe."""

from ipaddress import IPv6Address, ip_address

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from clue.protocol import Application, Receive, Scope, Send, header


def _is_proxy(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        ip = ip.ipv4_mapped or ip
    return any(ip in network for network in settings.CLUE_TRUSTED_PROXIES)


def _as_forwarded(scope: Scope) -> Scope:
    # Each proxy appends its client. Anything before the last stranger is that stranger's claim.
    client = scope["client"][0]
    for hop in reversed(header(scope, b"x-forwarded-for").split(",")):
        try:
            client = str(ip_address(hop.strip()))
        except ValueError:
            break
        if not _is_proxy(client):
            break
    scope = scope | {"client": (client, 0)}
    if header(scope, b"x-forwarded-proto").split(",")[-1].strip() in ("https", "wss"):
        scope["scheme"] = "https" if scope["type"] == "http" else "wss"
    return scope


def behind_trusted_proxies(inner: Application) -> Application:
    """Takes the client's address and scheme from X-Forwarded-*, if a listed proxy sent them."""

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if settings.CLUE_TRUSTED_PROXIES and scope.get("client") and _is_proxy(scope["client"][0]):
            scope = _as_forwarded(scope)
        await inner(scope, receive, send)

    return application


def _is_own_page(scope: Scope) -> bool:
    origin, host = header(scope, b"origin").lower(), header(scope, b"host").lower()
    own = {settings.CLUE_PUBLIC_URL} - {""}
    if validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        own.add(f"https://{host}")
        if scope.get("scheme") != "wss":
            own.add(f"http://{host}")
    return origin in own


def same_origin_only(inner: Application) -> Application:
    """Refuses a socket that another site's page opened with our player's cookie.

    Channels' AllowedHostsOriginValidator would admit anybody on a LAN, where any host is allowed.
    """

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if _is_own_page(scope):
            await inner(scope, receive, send)
        else:
            await refuse_socket(scope, receive, send)

    return application


async def refuse_socket(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})
