import secrets
import signal
import textwrap
from collections.abc import Iterable
from contextlib import closing

import click

from tutor.documents.language import Language
from tutor.interfaces.cli.common import language_option, print_notes
from tutor.interfaces.practice.app import create_app
from tutor.interfaces.practice.catalogue import catalogue
from tutor.interfaces.practice.server import address, is_private, listen, serve
from tutor.interfaces.practice.variant_supply import VariantSupply
from tutor.loading.languages import in_language


@click.command("serve")
@click.argument("problems", nargs=-1, metavar="[PROBLEM]...")
@click.option("--host", default="127.0.0.1", help="Where to listen; by default this computer alone. 0.0.0.0 is all.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="By default 8000; 0 takes any free port.")
@language_option
def command(problems: tuple[str, ...], host: str, port: int, language: Language | None) -> None:
    """Run the practice site, with the given problems or else the bundled ones.

    Students get fresh variants and can see each one solved, so do not serve a problem that is graded.
    """
    served = {name: in_language(problem, language) for name, problem in catalogue(problems).items()}
    print_notes(note for problem in served.values() for note in problem.notes)
    secret = secrets.token_urlsafe(24)
    # A service manager's stop then ends the workers too, as Ctrl+C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with listen(host, port) as listener, closing(VariantSupply(served)) as supply:
        if problems:
            print_notes(["Checking that each problem can be varied…"])
            supply.check()
        click.echo(_announcement(served, address(listener), is_private(listener), secret))
        serve(create_app(supply, secret), listener)


def _announcement(names: Iterable[str], site: str, is_private: bool, secret: str) -> str:
    listed = textwrap.fill(", ".join(names), 78, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)
    reach = (
        "Only this computer can open it. To serve a classroom, add --host 0.0.0.0."
        if is_private
        else "Anyone who can reach this computer can open it."
    )
    return (
        f"Students will see variants of these problems fully solved:\n{listed}\n"
        "Do not serve a problem that is graded, or that a class set was made from.\n\n"
        f"Practice site:   {site}\n  {reach}\n"
        f"Lecturer's page: {site}lecturer/{secret}\n"
        "  Keep this link secret: it gives the key to any problem. It changes at each start.\n\n"
        "Press Ctrl+C to stop."
    )
