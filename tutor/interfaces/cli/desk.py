import secrets
import signal
from pathlib import Path

import click

from tutor.errors import InputError
from tutor.interfaces.desk.app import create_desk, serve_desk
from tutor.interfaces.practice.server import address, listen


@click.command("desk")
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False), default=".")
@click.option("--port", type=click.IntRange(0, 65535), default=8100, help="By default 8100; 0 takes any free port.")
def command(folder: Path, port: int) -> None:
    """Write, hand out and mark an assignment in your browser.

    The desk keeps everything in FOLDER, by default this one, as the same files that the other commands use. Only this
    computer can open it.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot be made: {error.strerror}.", folder) from error
    secret = secrets.token_urlsafe(24)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with listen("127.0.0.1", port) as listener:
        app = create_desk(folder, secret)
        click.echo(
            f"Open the desk in your browser: {address(listener)}{secret}/\n"
            f"  It works in {folder.resolve()}\n"
            "  Keep the link secret: it opens your students' marks. It changes at each start.\n\n"
            "Press Ctrl+C to stop."
        )
        serve_desk(app, listener)
