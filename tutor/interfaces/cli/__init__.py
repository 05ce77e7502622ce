"""The `tutor` command. Each subcommand is a module, imported only when it runs, so that starting up is quick."""

import atexit
import gc
import io
import sys
from importlib import import_module

import click

from tutor.errors import TutorError

_COMMANDS = {
    "desk": "Write, hand out and mark in your browser.",
    "list": "List the bundled problems.",
    "new": "Write a commented starter problem.",
    "solve": "Print the worked solution.",
    "build": "Write the worksheet, answer key and worked solution.",
    "check": "Mark one student's answers.",
    "mark": "Mark a whole class, and write the gradebook.",
    "elbow": "Choose K for a CSV file or spreadsheet.",
    "serve": "Run the practice site.",
    "export": "Write a question bank for Moodle or Canvas.",
    "translate": "Write a catalogue, to correct a language or add one.",
    "schema": "Print the JSON Schema of a problem file.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        # Not list(…): once imported, the module of `tutor list` hides that name here.
        return [*_COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"tutor.interfaces.cli.{cmd_name}").command if cmd_name in _COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([*_COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> None:
        # Imports and large tables make many objects that all live on, so looking at them often only costs time.
        # So does the last collection, when the process is about to end.
        gc.set_threshold(5_000, 100)
        atexit.register(gc.freeze)
        try:
            super().invoke(ctx)
        except TutorError as error:
            click.echo(f"tutor: {error}", err=True)
            ctx.exit(2)
        except MemoryError as error:
            # Its traceback holds on to what filled the memory.
            error.__traceback__ = None
            click.echo("tutor: this needs more memory than is free. Take less data, or a larger machine.", err=True)
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="kmeans-tutor", message="kmeans-tutor %(version)s")
def main() -> None:
    """Exact K-Means worksheets, answer keys, worked solutions and marking.

    Start with `tutor build students`, then `tutor new mine` for a problem of your own.
    """
    # A Windows pipe would otherwise stop at the first √.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
