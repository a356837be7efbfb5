"""Which address to listen on, and the socket for it."""

import errno
import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple

import ifaddr

from scorekeeper.games.failure import Failure
from scorekeeper.locale import Phrase

LOOPBACK = "127.0.0.1"
# Containers, virtual machines and VPNs: the phones at the table are not behind these.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|lx[cd]|cni|podman|u?tun|tap|wg|zt|ppp|tailscale)"
    r"|virtual|vmware|vpn|wireguard",
    re.IGNORECASE,
)


class Address(NamedTuple):
    host: str
    port: int

    @property
    def authority(self) -> str:
        """As a browser writes it in the Host header."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == 80 else f"{host}:{self.port}"

    def url(self, key: str | None = None) -> str:
        return f"http://{self.authority}/" + (f"?key={key}" if key else "")


def checked(host: str) -> str:
    """The address that the user typed, in its usual form."""
    try:
        address = ip_address(LOOPBACK if host == "localhost" else host.strip("[]"))
    except ValueError:
        address = None
    if address is None or address.is_unspecified or address.is_multicast:
        raise Failure(
            "bad_address",
            Phrase(
                "{address} cannot go in a link. Give one IP address of this computer, "
                "such as 192.168.1.20.",
                address=host,
            ),
        )
    return str(address)


def on_local_network(adapters: Iterable[ifaddr.Adapter] | None = None) -> str:
    """The address of this computer that phones on the same Wi-Fi are likeliest to reach."""
    ranked = [
        (
            address.is_link_local,
            bool(_VIRTUAL.search(adapter.nice_name)),
            not address.is_private,
            not str(address).startswith("192.168."),
            address,
        )
        for adapter in (ifaddr.get_adapters() if adapters is None else adapters)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not address.is_loopback
    ]
    if not ranked:
        raise Failure(
            "no_network",
            Phrase("This computer is on no network. Join the same Wi-Fi as the phones."),
        )
    return str(min(ranked)[-1])


def listening(host: str, ports: Iterable[int]) -> socket.socket:
    """A socket on the first of `ports` that can be had. 0 is any free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            return socket.create_server((host, port), family=family, backlog=256)
        except (OSError, OverflowError) as error:
            failure = _failure(Address(host, port), error)
    raise failure


def _failure(address: Address, error: Exception) -> Failure:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return Failure(
            "port_busy",
            Phrase(
                "Port {port} is in use. Close the program that holds it, or give another --port.",
                port=str(address.port),
            ),
        )
    if code == errno.EADDRNOTAVAIL:
        return Failure(
            "bad_address",
            Phrase("{address} is not an address of this computer.", address=address.host),
        )
    return Failure(
        "cannot_listen",
        Phrase("Cannot listen on {address}: {reason}", address=address.authority, reason=error),
    )
