"""Listening, and serving with waitress."""

import errno
import ipaddress
import logging
import socket

import waitress
from flask import Flask

from tutor import limits
from tutor.errors import InputError, quoted
from tutor.interfaces.practice.variant_supply import WAITERS

_FREE_THREADS = 4
"""The threads left for answers even when every draw and every editor's job is holding one."""


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"port {port} is already in use. Stop the program that has it, or choose another with --port."
        else:
            cause = f"cannot listen on {quoted(host)}, port {port}. Check --host and --port. ({error.strerror})"
        raise InputError(cause) from None


def is_private(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = socket.gethostname()
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def serve(app: Flask, listener: socket.socket) -> None:
    """Serve the site until Ctrl+C."""
    # Waitress would warn of every request that waits for a thread.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    waitress.serve(
        app,
        sockets=[listener],
        threads=WAITERS + limits.EDITOR_JOBS + _FREE_THREADS,
        connection_limit=limits.SITE_CONNECTIONS,
        asyncore_use_poll=True,
        channel_timeout=10,
        cleanup_interval=2,
        max_request_body_size=2 * limits.EDITOR_REQUEST_BYTES,
        max_request_header_size=limits.PRACTICE_REQUEST_BYTES,
        ident=None,
    )
