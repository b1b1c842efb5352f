"""`tag` and `count`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sensetag.cli import options
from sensetag.reading import suffix_of

if TYPE_CHECKING:
    from sensetag.batch.inputs import Inputs

_FORMATS = ("table", "jsonl", "csv", "conllu", "html")
_SHARED = [
    click.argument("paths", nargs=-1, type=options.PATH, metavar="[FILE|FOLDER|-]..."),
    click.option("--text", "-t", "texts", multiple=True, help="Read this text."),
    click.option(
        "--input-format",
        type=options.choice("text", "jsonl", "conllu"),
        help="[default: by each file's extension, or else text]",
    ),
    click.option(
        "--split", type=options.choice("paragraph", "line"), help="Make a document of each one."
    ),
    options.model,
    options.dictionary,
    click.option(
        "--min-confidence", type=click.FloatRange(0, 1), default=0, help="Drop mentions under this."
    ),
    options.output_file,
]


def _shared(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_SHARED):
        command = option(command)
    return command


def _format(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    default = "[default: by the output file's extension, or else table]"
    return click.option("--format", "form", type=options.choice(*names), help=default)


@click.command()
@_shared
@_format(*_FORMATS)
@click.option("--top", type=options.COUNT, help="Senses a mention. [default: 3 in html, or else 1]")
@click.option("--jobs", "-j", type=options.COUNT, default=1, help="Processes to tag in.")
def tag(output: Path | None, form: str | None, top: int | None, jobs: int, **shared: Any) -> None:
    """Tag text, files, folders or standard input. With -o, a stopped job resumes."""
    from sensetag.batch.job import tag_all
    from sensetag.batch.render import Settings
    from sensetag.output.page import RUNNERS_UP

    inputs, form = _inputs(shared), form or _format_of(output, _FORMATS)
    settings = Settings(form=form, top=top or 1 + RUNNERS_UP * (form == "html"), **shared)
    if tag_all(inputs, settings, output, jobs=jobs):
        sys.exit(1)


@click.command()
@_shared
@_format("table", "csv")
@click.option("--by", type=options.choice("supersense", "sense"), help="[default: both]")
@click.option("--chart", type=options.PATH, help="Draw the commonest, as .png, .svg or .pdf.")
def count(
    output: Path | None, form: str | None, by: str | None, chart: Path | None, **shared: Any
) -> None:
    """Count each document's supersenses and senses."""
    from sensetag.batch.count import count_all
    from sensetag.batch.render import Settings

    inputs, levels = _inputs(shared), [by] if by else ["supersense", "sense"]
    settings = Settings(form=form or _format_of(output, ("csv",)), **shared)
    if count_all(inputs, settings, output, levels=levels, chart=chart):
        sys.exit(1)


def _inputs(shared: dict[str, Any]) -> "Inputs":
    """Takes the options that say what to read out of `shared`."""
    from sensetag.batch.inputs import STANDARD_INPUT, Inputs, input_files

    paths, texts = shared.pop("paths"), shared.pop("texts")
    if not paths and not texts:
        if sys.stdin.isatty():
            raise click.UsageError("Nothing to tag: give --text, a file or a folder.")
        paths = (STANDARD_INPUT,)
    return Inputs(texts, input_files(paths), shared.pop("input_format"), shared.pop("split"))


def _format_of(output: Path | None, names: tuple[str, ...]) -> str:
    name = suffix_of(output)[1:] if output else ""
    return name if name in names else "table"
