"""`tag`, `senses` and `explain`."""

import sys
from pathlib import Path

import click

from sensetag.cli import options
from sensetag.files import writing


@click.command()
@click.argument("paths", nargs=-1, type=options.PATH, metavar="[FILE|FOLDER|-]...")
@click.option("--text", "-t", "texts", multiple=True, help="Tag this text.")
@options.model
@click.option(
    "--format",
    "form",
    type=click.Choice(["table", "jsonl"], case_sensitive=False),
    help="[default: jsonl if the output file ends in .jsonl, or else table]",
)
@click.option(
    "--input-format",
    type=click.Choice(["text", "jsonl"], case_sensitive=False),
    help="[default: jsonl for files ending in .jsonl, or else text]",
)
@options.output_file
def tag(
    paths: tuple[Path, ...],
    texts: tuple[str, ...],
    model: str,
    form: str | None,
    input_format: str | None,
    output: Path | None,
) -> None:
    """Tag text, files, folders or standard input."""
    from itertools import chain

    from sensetag.batch.inputs import STANDARD_INPUT, Input, input_files, read_inputs
    from sensetag.batch.job import tag_all
    from sensetag.tagger import load

    if not paths and not texts:
        if sys.stdin.isatty():
            raise click.UsageError("Nothing to tag: give --text, a file or a folder.")
        paths = (STANDARD_INPUT,)
    files = input_files(paths)
    alone = len(texts) + len(files) == 1
    typed = (Input(None if alone else f"text:{n}", text) for n, text in enumerate(texts, 1))
    form = form or ("jsonl" if output and output.suffix.lower() == ".jsonl" else "table")
    with writing(output, keep=files) as stream:
        tag_all(load(model), chain(typed, read_inputs(files, kind=input_format)), stream, form=form)


@click.command()
@click.argument("word", nargs=-1, required=True)
@click.option("--pos", type=click.Choice(list("nvar")), help="Only this part of speech.")
def senses(word: tuple[str, ...], pos: str | None) -> None:
    """List the senses of a word or phrase, inflected or not."""
    from sensetag.lexicon.wordnet import default_wordnet
    from sensetag.output.senses import sense_lines

    sys.stdout.writelines(sense_lines(" ".join(word), default_wordnet(), pos=pos))


@click.command()
@click.option("--text", "-t", required=True, help="The text to disambiguate.")
@click.option("--model", "-m", required=True, help="A sparse model's folder.")
@click.option("--word", "-w", help="Only this word or lemma.")
def explain(text: str, model: str, word: str | None) -> None:
    """Show why a class-knn, perceptron or naive-bayes model chose each sense."""
    from sensetag.evaluation.explain import explain as explained
    from sensetag.lexicon.wordnet import default_wordnet
    from sensetag.output.reasons import reason_lines

    wordnet = default_wordnet()
    sys.stdout.writelines(reason_lines(explained(model, text, wordnet, word=word), wordnet))
