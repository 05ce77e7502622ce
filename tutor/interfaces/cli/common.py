"""Options and output that the commands share."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from tutor.errors import suggestion
from tutor.pages.files import FORMATS


class Several(click.ParamType[tuple[str, ...]]):
    """Some of a fixed list of names, separated by commas."""

    def __init__(self, choices: Sequence[str]) -> None:
        self.choices = choices
        self.name = ",".join(choices)

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> tuple[str, ...]:
        names = tuple(dict.fromkeys(name.strip().casefold() for name in value.split(",")))
        for name in names:
            if name not in self.choices:
                self.fail(f"'{name}' is not one of {', '.join(self.choices)}.{suggestion(name, self.choices)}")
        return names


def _problem_names(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
    from tutor.loading.bundled import bundled_problems

    names = [CompletionItem(name) for name in bundled_problems() if name.startswith(incomplete)]
    return names if incomplete and names else [CompletionItem(incomplete, type="file")]


problem_argument = click.argument("problem", shell_complete=_problem_names)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else.")
format_option = click.option(
    "--format",
    "formats",
    type=Several(list(FORMATS)),
    default="html,pdf",
    help="The formats to write; by default html,pdf.",
)


def _language(ctx: click.Context, param: click.Parameter, name: str | None) -> Any:
    from tutor.loading.languages import language_named

    return None if name is None else language_named(name)


language_option = click.option(
    "--language",
    metavar="CODE",
    callback=_language,
    help="What students see, in place of the file's: en, de, es, fr, pt, or a .po file.",
)


def output_option(help: str) -> Callable[[Any], Any]:
    return click.option("-o", "--output", type=click.Path(path_type=Path), metavar="DIR", help=help)


def engine_option(help: str) -> Callable[[Any], Any]:
    return click.option("--engine", type=click.Choice(["fast", "sympy"], case_sensitive=False), help=help)


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2, ensure_ascii=False))


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(note, err=True)


def say_waiting(folder: Path) -> None:
    print_notes([f"Waiting for another program to finish with {folder}."])


def print_written(paths: Iterable[Path], *, aside: bool = False) -> None:
    for path in paths:
        click.echo(f"Wrote {path}", err=aside)


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A callback taking (done, total), which draws a bar if standard error is a terminal."""
    with ExitStack() as stack:
        bars: list[Any] = []

        def report(done: int, total: int) -> None:
            if not bars:
                bar = click.progressbar(length=total, label=label, file=sys.stderr, hidden=not sys.stderr.isatty())
                bars.append(stack.enter_context(bar))
            bars[0].length = total
            bars[0].update(done - bars[0].pos)

        yield report
