from importlib.resources import files
from pathlib import Path

import click

from tutor.errors import InputError
from tutor.files.output import write_files


@click.command("new")
@click.argument("name", type=click.Path(path_type=Path))
@click.option("--like", metavar="BUNDLED", help="Start from a bundled problem or paper, such as exam or homework.")
def command(name: Path, like: str | None) -> None:
    """Write NAME.yaml, a starter problem whose comments explain each key, or a copy of a bundled one to edit."""
    from tutor.loading.bundled import problem_file

    model = problem_file(like, folder=None) if like else files("tutor.templates") / "starter.yaml"
    path = name if name.suffix.casefold() in (".yaml", ".yml") else Path(f"{name}.yaml")
    if path.exists():
        raise InputError("already exists, and is left as it is. Choose another name.", path)
    write_files(path.parent, {path.name: model.read_bytes()})
    click.echo(f"Wrote {path}. Edit it, then run: tutor build {path}")
