"""Links that friends can open, even when the GM is browsing at localhost."""

from io import BytesIO
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Campaign

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vethernet", "utun", "tun")


def lan_addresses() -> list[str]:
    """Read from the interfaces, likeliest first: real adapters, and home networks."""
    found = [
        (
            adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS),
            not ip.ip.startswith("192.168."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_local(ip.ip) and not ip_address(ip.ip).is_link_local
    ]
    return [address for *_, address in sorted(found)]


def is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _listening_widely() -> bool:
    return settings.LISTEN_HOST in ("0.0.0.0", "::")


def server_addresses(port: int) -> list[str]:
    """For the terminal: the address for the host's own browser, then those for friends."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    hosts = ["localhost", *lan_addresses()] if _listening_widely() else [settings.LISTEN_HOST]
    return [f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}" for host in hosts]


def origin(request: HttpRequest) -> str:
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    here = urlsplit(request.build_absolute_uri("/"))
    if is_local(here.hostname or "") and _listening_widely() and (addresses := lan_addresses()):
        return f"{here.scheme}://{addresses[0]}:{request.get_port()}"
    return f"{here.scheme}://{here.netloc}"


class Link:
    def __init__(self, request: HttpRequest, route: str, token: str) -> None:
        self.url = origin(request) + reverse(route, args=[token])
        self.local_only = is_local(urlsplit(self.url).hostname or "")

    def qr(self) -> SafeString:
        code = segno.make_qr(self.url)
        return mark_safe(code.svg_inline(omitsize=True, light="#fff", border=3, title="QR code"))

    def svg_file(self) -> bytes:
        file = BytesIO()
        segno.make_qr(self.url).save(file, "svg", omitsize=True, light="#fff", border=3)
        return file.getvalue()


def invitation(request: HttpRequest, campaign: Campaign) -> Link | None:
    return Link(request, "join", campaign.invite) if campaign.invite else None
