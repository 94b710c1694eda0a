"""An audit hook that ends the process before it can reach beyond this machine."""

import ipaddress
import os
from typing import Any

EXIT_CODE = 97

# Where each event has its address among its arguments.
WITH_ADDRESS = {
    "socket.connect": 1,
    "socket.sendto": 1,
    "socket.sendmsg": 1,
    "socket.getnameinfo": 0,
}
WITH_HOST = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}


def hook(event: str, args: tuple[Any, ...]) -> None:
    if event in WITH_HOST:
        host = args[0]
    elif event in WITH_ADDRESS and isinstance(args[WITH_ADDRESS[event]], tuple):
        host = args[WITH_ADDRESS[event]][0]  # a unix socket's address is a path, not a tuple
    else:
        return
    if not _is_loopback(host):
        # An exception would be caught and retried as a network error.
        os.write(2, f"Aborted: {event} for {host!r}, which is not loopback\n".encode())
        os._exit(EXIT_CODE)


def _is_loopback(host: object) -> bool:
    if isinstance(host, bytes):
        host = host.decode(errors="replace")
    if host is None or host == "localhost":
        return True
    try:
        return ipaddress.ip_address(str(host)).is_loopback
    except ValueError:
        return False
