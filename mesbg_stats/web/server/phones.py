"""How a phone at the table finds the server: this machine's address on the network, as a QR code."""

import socket
from ipaddress import ip_address

import psutil
from rich.console import Console

BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}  # for a square of the code, and the one below it


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses. Those that Wi-Fi usually has come before those of VPNs and containers."""
    states = psutil.net_if_stats()
    found = []
    for interface, addresses in psutil.net_if_addrs().items():
        if interface in states and states[interface].isup:
            found += [ip_address(each.address) for each in addresses if each.family == socket.AF_INET]
    usable = [str(each) for each in found if not each.is_loopback and not each.is_link_local]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))


def links_for_phones(host: str, port: int) -> list[str]:
    """Where other devices can find a server that listens at this numeric address."""
    if host == "0.0.0.0":
        return [f"http://{address}:{port}/" for address in network_addresses()]
    address = ip_address(host)
    if address.is_loopback or address.is_unspecified:
        return []
    return [f"http://[{host}]:{port}/" if address.version == 6 else f"http://{host}:{port}/"]


def qr_code(link: str) -> str:
    """Two rows of squares make a line of text, so that the code is square in a terminal."""
    import segno

    rows = [list(row) for row in segno.make_qr(link).matrix_iter(border=4)]
    lines = []
    for upper, lower in zip(rows[::2], rows[1::2], strict=False):
        lines.append("".join(BLOCKS[pair] for pair in zip(upper, lower, strict=True)))
    return "\n".join(lines)


def invite_phones(host: str, port: int) -> None:
    links = links_for_phones(host, port)
    console = Console(highlight=False, markup=False, soft_wrap=True)
    if not links:
        if host == "0.0.0.0":
            console.print("This machine is on no network, so no phone can reach it yet.")
        return
    console.print(f"A phone on the same network can open {links[0]}")
    if not console.options.ascii_only:
        console.print(qr_code(links[0]), style="#000000 on #ffffff")
    if links[1:]:
        console.print(f"If that does not open, try {' or '.join(links[1:])}")
