"""The addresses at which other devices can reach this machine."""

from ipaddress import IPv4Address, IPv4Network

import ifaddr

HOME_NETWORKS = IPv4Network("192.168.0.0/16")
# Bridges and tunnels have private addresses too, but no phone on the Wi-Fi can reach them.
VIRTUAL_ADAPTERS = ("br-", "bridge", "docker", "tailscale", "tun", "utun", "veth", "virbr", "wg")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the one most likely to be on the Wi-Fi first."""
    candidates = [
        (adapter.name.startswith(VIRTUAL_ADAPTERS), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    candidates.sort(key=lambda c: (c[0], not c[1].is_private, c[1] not in HOME_NETWORKS))
    return [str(ip) for _, ip in candidates if not (ip.is_loopback or ip.is_link_local)]
