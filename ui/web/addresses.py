"""Where to listen, and the addresses at which other devices can reach this computer."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address

EVERY_INTERFACE = "0.0.0.0"
USUAL_PORT = 8642

# Adapters of containers, virtual machines and VPNs have private addresses too, but no tablet is behind them.
_VIRTUAL = re.compile(r"docker|veth|virbr|br-|vmnet|vbox|virtual|vmware|hyper-v|wsl|tun|tap|vpn|tailscale|wg\d", re.I)


class ListenError(Exception):
    """The message is one sentence for the host."""


@dataclass(frozen=True)
class Listen:
    """The camera link takes the next port. With `port` 0 any free ones do, and with None the usual ones if free."""

    host: str = EVERY_INTERFACE
    port: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Listen":
        """From HOST:PORT, :PORT, PORT or HOST. Raises ValueError."""
        found = re.fullmatch(r"(?:([0-9]{1,5})|(\[[0-9a-f:]+\]|[a-z0-9.-]*)(?::([0-9]{1,5}))?)", text.strip().lower())
        port = found and (found[1] or found[3])
        if found is None or int(port or 0) > 65534:
            raise ValueError(f"{text[:60]!r} is not HOST:PORT with a port up to 65534, such as 0.0.0.0:{USUAL_PORT}")
        return cls((found[2] or EVERY_INTERFACE).strip("[]"), int(port) if port else None)

    def addresses(self) -> list[str]:
        """As they stand in a URL, the likeliest first. Only this computer's own interfaces are asked."""
        if self.host not in (EVERY_INTERFACE, "::"):
            return [f"[{self.host}]" if ":" in self.host else self.host]
        import ifaddr

        adapters = ifaddr.get_adapters()
        return ranked([(each.nice_name, ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str)])


def ranked(interfaces: list[tuple[str, str]]) -> list[str]:
    """The addresses of these named IPv4 interfaces, home networks first. With no network, only the loopback one."""

    def unlikeliness(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface
        ip = IPv4Address(address)
        return ip.is_link_local, bool(_VIRTUAL.search(name)), not ip.is_private, not address.startswith("192.168.")

    outward = [each for each in interfaces if not IPv4Address(each[1]).is_loopback]
    return list(dict.fromkeys(address for _, address in sorted(outward, key=unlikeliness))) or ["127.0.0.1"]
