"""The two listening sockets, and the limits on how many connections they accept."""

import asyncio
import errno
import socket
import ssl
from collections.abc import Callable
from contextlib import ExitStack, suppress

from ui.web import limits
from ui.web.addresses import USUAL_PORT, Listen, ListenError

_BUSY = b"Clay Master has too many connections from this device; close some of its pages."
_TOO_MANY = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: %d\r\n\r\n" % len(_BUSY) + _BUSY


def open_ports(listen: Listen, last: tuple[int, int]) -> tuple[socket.socket, socket.socket]:
    """For plain HTTP and for HTTPS. Unless a port is named, the `last` ones come first, so that old links work."""
    if listen.port:
        tries = [(listen.port, listen.port + 1)]
    else:
        usual = [(USUAL_PORT, USUAL_PORT + 1)] if listen.port is None else []
        tries = [*([last] if all(last) else []), *usual, (0, 0)]
    for ports in tries[:-1]:
        with suppress(OSError):
            return _bound(listen.host, ports)
    try:
        return _bound(listen.host, tries[-1])
    except OSError as problem:
        if problem.errno == errno.EADDRINUSE:
            cause = "another program uses that port or the next one"
        elif problem.errno == errno.EACCES:
            cause = "this user may not use that port"
        else:
            cause = "that is not an address of this computer"
        place = f"{listen.host}:{listen.port or 0}"
        raise ListenError(f"Clay Master cannot listen on {place}, as {cause}; give another with --listen.") from problem


def _bound(host: str, ports: tuple[int, int]) -> tuple[socket.socket, socket.socket]:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    with ExitStack() as undo:
        plain, secure = (
            undo.enter_context(socket.create_server((host, port), family=family, dualstack_ipv6=both)) for port in ports
        )
        undo.pop_all()
    return plain, secure


class Acceptor:
    """Counts a connection from the moment it is accepted, so that one which never says a word counts too."""

    def __init__(self, protocol: Callable[[], asyncio.BaseProtocol]) -> None:
        self._protocol = protocol
        self._open: dict[socket.socket, str] = {}

    async def serve(self, listener: socket.socket, tls: ssl.SSLContext | None) -> None:
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        async with asyncio.TaskGroup() as greetings:
            while True:
                try:
                    connection, peer = await loop.sock_accept(listener)
                except OSError:  # Out of files, or the device has already gone.
                    await asyncio.sleep(0.05)
                    continue
                if self._admits(connection, peer[0]):
                    greetings.create_task(self._hand_over(connection, tls))
                else:
                    with connection, suppress(OSError):
                        connection.send(b"" if tls else _TOO_MANY)
                await asyncio.sleep(0)  # With a full backlog, accepting never waits.

    def close(self) -> None:
        """End what is still open, such as a secure connection whose device never answered the goodbye."""
        for connection in self._open:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def _admits(self, connection: socket.socket, address: str) -> bool:
        self._open = {other: peer for other, peer in self._open.items() if other.fileno() >= 0}
        own = sum(peer == address for peer in self._open.values())
        if len(self._open) >= limits.MOST_CONNECTIONS or own >= limits.MOST_CONNECTIONS_A_DEVICE:
            return False
        self._open[connection] = address
        return True

    async def _hand_over(self, connection: socket.socket, tls: ssl.SSLContext | None) -> None:
        timeout_s = None if tls is None else limits.IDLE_S
        try:
            await asyncio.get_running_loop().connect_accepted_socket(
                self._protocol, connection, ssl=tls, ssl_handshake_timeout=timeout_s
            )
        except OSError:  # Every browser breaks off its first handshake, to warn about the certificate.
            connection.close()
