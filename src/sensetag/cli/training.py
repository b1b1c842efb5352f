"""`download` and `train`."""

from pathlib import Path
from typing import Any

import click

from sensetag.cli import options
from sensetag.errors import needs_extra
from sensetag.models.neural.training.options import NeuralOptions

_NEURAL = NeuralOptions()
_COUNT = click.IntRange(min=1)

_corpora = click.argument("corpora", nargs=-1, required=True, metavar="CORPUS...")
_folder = click.option(
    "--output", "-o", type=options.PATH, required=True, help="The model folder to write."
)
_overwrite = click.option("--overwrite", is_flag=True, help="Replace a model that is there.")


@click.command()
@click.argument("name", type=click.Choice(["semcor"], case_sensitive=False))
@click.option("--url", help="Fetch the archive from this mirror.")
def download(name: str, url: str | None) -> None:
    """Fetch training data into SENSETAG_DATA."""
    from sensetag.corpora.download import SEMCOR_URL, download_semcor

    click.echo(f"{name}: {download_semcor(url or SEMCOR_URL)}")


@click.group()
def train() -> None:
    """Train a model on labelled corpora."""


@train.command(context_settings={"show_default": True})
@_corpora
@_folder
@_overwrite
@click.option("--validate", multiple=True, metavar="CORPUS", help="Score this after each epoch.")
@click.option("--from", "start_from", metavar="MODEL", help="Train this neural model further.")
@click.option("--encoder", default=_NEURAL.encoder, help="A BERT model's hub name or folder.")
@click.option("--teacher", default=_NEURAL.teacher, help="The model that embeds the glosses.")
@click.option("--layers", type=_COUNT, default=_NEURAL.layers, help="Encoder layers to keep.")
@click.option("--epochs", type=_COUNT, default=_NEURAL.epochs)
@click.option("--seed", type=click.IntRange(0, 2**32), default=_NEURAL.seed)
def neural(
    corpora: tuple[str, ...],
    output: Path,
    overwrite: bool,
    validate: tuple[str, ...],
    **settings: Any,
) -> None:
    """Fine-tune an encoder. If it is stopped, the same command resumes it."""
    from sensetag.corpora.catalogue import read_corpus
    from sensetag.lexicon.wordnet import default_wordnet
    from sensetag.models.folders import check_destination

    for name in ("encoder", "teacher", "layers"):
        if settings["start_from"] and settings[name] != getattr(_NEURAL, name):
            raise click.UsageError(f"--from keeps that model's {name}, so leave out --{name}.")
    check_destination(output, overwrite=overwrite)
    wordnet = default_wordnet()
    training = [read_corpus(name, wordnet) for name in corpora]
    validation = [read_corpus(name, wordnet) for name in validate]
    with needs_extra("train"):
        from sensetag.models.neural.training.run import train_neural
    chosen = NeuralOptions(**settings)
    train_neural(training, output, wordnet, chosen, validation=validation, overwrite=overwrite)
