import click

from tutor.loading.bundled import bundled_papers, bundled_problems, what_each_teaches


@click.command("list")
def command() -> None:
    """List the bundled problems and papers, and what each teaches.

    Any of these names can stand for PROBLEM in the other commands.
    """
    problems = what_each_teaches(bundled_problems() | bundled_papers())
    for name, teaches in problems.items():
        click.echo(f"{name:<{max(map(len, problems)) + 2}}{teaches}")
