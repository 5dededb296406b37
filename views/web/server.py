"""Serving the application on a port."""

import errno
import ipaddress
import socket
from collections.abc import Sequence
from contextlib import suppress

import uvicorn

from whydx.kb.errors import InputError
from whydx.views.terminal.console import say
from whydx.views.web.app import create_app
from whydx.views.web.watching import WatchedRules


def serve(rule_file: str, host: str, port: int, names: Sequence[str] = ()) -> None:
    """Until interrupted. Port 0 takes any that is free."""
    rules = WatchedRules(rule_file)
    for name in names:
        if not name or set(name) & set(":/* "):
            raise InputError(f"--allow-host {name}: give one whole name, without a port, such as clinic-pc.")
    with _listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        app = create_app(rules, [host, bound, *names], any_address=not address.is_loopback)
        shown = "localhost" if address.is_unspecified else f"[{bound}]" if address.version == 6 else bound
        say(f"Serving {rules.path.name} at http://{shown}:{port}/ (Ctrl+C stops it).")
        if not address.is_loopback:
            say("Anyone on the network can use it, and answers travel unencrypted.", "yellow", stderr=True)
        config = uvicorn.Config(
            app,
            access_log=False,
            log_level="error",
            server_header=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=2,
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    if not host.strip():  # to a socket, a blank host means every network
        raise InputError("--host is blank. Leave it out to serve this computer alone.")
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is already in use. Choose another with --port; 0 finds a free one."
            ) from error
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error}. Check --host and --port."
        ) from error
    # Connections inherit this. Without it a page's body waits 40 ms for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
