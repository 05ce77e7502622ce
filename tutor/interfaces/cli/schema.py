import click

from tutor.interfaces.cli.common import print_json
from tutor.loading.schema import json_schema


@click.command("schema")
def command() -> None:
    """Print the JSON Schema of a problem file, with which editors complete and check it."""
    print_json(json_schema())
