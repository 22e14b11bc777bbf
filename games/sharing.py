"""Addresses for other people's devices, and their QR codes."""

import re
from functools import lru_cache
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import validate_host

_THIS_MACHINE = re.compile(r"(.*\.)?localhost|127\.[\d.]+|0\.0\.0\.0|::1?")

network_addresses: list[str] = []
"""Where the server listens, as URLs. `wordcode serve` fills it in."""


def origin(request: HttpRequest) -> str:
    """How a link starts. A visitor on the server's own machine gets an address for the room."""
    if settings.SITE_URL:
        return settings.SITE_URL
    own = f"{request.scheme}://{request.get_host()}"
    return (_on_the_network() or own) if _is_this_machine(own) else own


def _is_this_machine(url: str) -> bool:
    return bool(_THIS_MACHINE.fullmatch(urlsplit(url).hostname or ""))


def _on_the_network() -> str:
    """With ALLOWED_HOSTS the server may refuse its own address, and then a name stands in."""
    for url in network_addresses:
        if _is_this_machine(url):
            continue
        host, _, port = urlsplit(url).netloc.rpartition(":")
        if not validate_host(host, settings.ALLOWED_HOSTS):
            host = settings.ALLOWED_HOSTS[0].lstrip(".")
        return f"http://{host}:{port}"
    return ""


@lru_cache(maxsize=128)
def qr_code(url: str) -> str:
    """As SVG. It is black on white in every theme, since not all cameras read the reverse."""
    import qrcode  # Few requests need it.

    code = qrcode.QRCode()
    code.add_data(url)
    matrix = code.get_matrix()
    squares = "".join(
        f"M{x} {y}h1v1h-1z" for y, row in enumerate(matrix) for x, dark in enumerate(row) if dark
    )
    side = len(matrix)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" '
        f'shape-rendering="crispEdges"><path fill="#fff" d="M0 0h{side}v{side}H0z"/>'
        f'<path d="{squares}"/></svg>'
    )
