import re
import secrets
import signal
from contextlib import ExitStack
from pathlib import Path

import click

from tutor.errors import InputError
from tutor.interfaces.desk.app import create_desk, serve_desk
from tutor.interfaces.practice.server import address, listen

_THIS_COMPUTER, _EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"


@click.command("desk")
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False), default=".")
@click.option("--port", type=click.IntRange(0, 65535), default=8100, help="By default 8100; 0 takes any free port.")
@click.option("--host", metavar="ADDRESS", help="Let markers in at this address of this computer; 0.0.0.0 is any.")
@click.option("--url", metavar="URL", help="Where markers reach the desk, if that is through an HTTPS proxy.")
def command(folder: Path, port: int, host: str | None, url: str | None) -> None:
    """Write, hand out and mark an assignment in your browser.

    The desk keeps everything in FOLDER, by default this one, as the same files that the other commands use. Only this
    computer can open it. With --host or --url, markers on other computers reach their own work by their own links.
    """
    if url and not re.fullmatch(r"https?://[^/?#\s]+/?", url):
        raise InputError("--url is a scheme and a host alone, such as https://marking.example.edu.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot be made: {error.strerror}.", folder) from error
    secret = secrets.token_urlsafe(24)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        listeners = [stack.enter_context(listen(host or _THIS_COMPUTER, port))]
        bound, port = listeners[0].getsockname()[:2]
        if bound not in (_THIS_COMPUTER, _EVERY_ADDRESS):
            listeners.append(stack.enter_context(listen(_THIS_COMPUTER, port)))
        outside = (url or address(listeners[0]) * bool(host)).removesuffix("/")
        click.echo(
            f"Open the desk in your browser: http://{_THIS_COMPUTER}:{port}/{secret}/\n"
            f"  It works in {folder.resolve()}\n"
            "  Keep the link secret: it opens your students' marks. It changes at each start."
        )
        if outside:
            click.echo(f"  Markers reach it at {outside}, by the links that you make on a class's Markers page.")
        if outside.startswith("http:"):
            click.echo(
                "  That is not encrypted. Beyond a network that you trust, use HTTPS, as docs/scans.md explains."
            )
        click.echo("\nPress Ctrl+C to stop.")
        serve_desk(create_desk(folder, secret, outside), listeners)
