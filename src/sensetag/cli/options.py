"""Options that several commands share."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path, readable=False)
COUNT = click.IntRange(min=1)
MODELS = "small, fast, base, first-sense, or a model folder."

model = click.option("--model", "-m", default="small", show_default=True, help=MODELS)
dictionary = click.option(
    "--dictionary", "-d", type=PATH, help="Use this table's or wordnet folder's senses."
)
output_file = click.option(
    "--output", "-o", type=PATH, help="Write to this file, whole or not at all."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")


def choice(*names: str) -> "click.Choice[str]":
    """One of `names`, in any letter case."""
    return click.Choice(names, case_sensitive=False)
