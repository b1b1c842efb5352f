"""Options that several commands share."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path, readable=False)

model = click.option(
    "--model",
    "-m",
    default="small",
    show_default=True,
    help="small, first-sense, or a model folder.",
)
output_file = click.option(
    "--output", "-o", type=PATH, help="Write to this file, whole or not at all."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
