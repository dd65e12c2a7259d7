"""Where guests are listened for, and the address that a friend is given."""

import ipaddress
import re
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from gos_engine.rules.errors import GosError

EVERYWHERE = "0.0.0.0"
# Networks inside this machine, which no friend is on.
_VIRTUAL = re.compile(
    r"docker|^br-|veth|virbr|vmnet|vmware|vbox|virtual|^bridge|^lx[cd]|^cni", re.I
)

Reach = Literal["machine", "network", "anyone"]


class Address(NamedTuple):
    url: str  # it ends in a slash
    reach: Reach
    port: int  # that is listened on


def parse_listen(text: str) -> tuple[str, int | None]:
    """HOST:PORT, where either may be left out. Port 0 is any that is free."""
    found = re.fullmatch(r"(?:\[([\w:.%]+)\]|([\w.-]*))(?::(\d{1,5}))?", text.strip(), re.ASCII)
    if found is None or int(found[3] or 0) > 65535 or (found[2] or "").isdigit():
        raise GosError(
            "bad_listen", 'Listen at HOST:PORT, such as 0.0.0.0:7411, not "{text}".', text=text
        )
    return found[1] or found[2] or EVERYWHERE, int(found[3]) if found[3] else None


def checked_public_url(text: str) -> str:
    if not (url := text.strip()):
        return ""
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or re.search(r"[\s?#@\\]", url) or not url.isprintable():
        raise GosError(
            "bad_public_url",
            "The public address must look like {example}, with no query or user name.",
            example="https://example.com/go/",
        )
    return url.rstrip("/") + "/"


def _reach(host: str) -> Reach:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        if re.fullmatch(r"(.+\.)?localhost\.?", host):
            return "machine"
        return "network" if "." not in host or host.endswith((".local", ".lan")) else "anyone"
    if address.is_loopback or address.is_unspecified:
        return "machine"
    return "anyone" if address.is_global else "network"


def own_addresses() -> list[str]:
    """This machine's, the likeliest to be a home or office network's first."""
    import ifaddr

    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), not it.ip.startswith("192.168."), it.ip)
        for adapter in ifaddr.get_adapters()
        for it in adapter.ips
        if isinstance(it.ip, str) and not it.ip.startswith(("127.", "169.254.", "0."))
    ]
    return [address for *_, address in sorted(found, key=lambda it: it[:2])]


def addresses(host: str, port: int, public_url: str) -> list[Address]:
    """Those at which a listener can be reached, the one to hand out first."""
    if public_url:
        return [Address(public_url, _reach(urlsplit(public_url).hostname or ""), port)]
    if host == EVERYWHERE:
        hosts = own_addresses() or ["127.0.0.1"]
    else:
        hosts = [*own_addresses(), "::1"] if host == "::" else [host]
    return [
        Address(f"http://{f'[{it}]' if ':' in it else it}:{port}/", _reach(it), port)
        for it in hosts
    ]
