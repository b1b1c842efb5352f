"""`download`, `train` and `reproduce`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sensetag.cli import options
from sensetag.errors import require_extra
from sensetag.models.neural.training.options import NeuralOptions
from sensetag.models.perceptron.options import FULL_HIERARCHY

if TYPE_CHECKING:
    from sensetag.corpora.records import Corpus
    from sensetag.lexicon.wordnet import WordNet

_NEURAL = NeuralOptions()
_COUNT = click.IntRange(min=1)

_corpora = click.argument("corpora", nargs=-1, required=True, metavar="CORPUS...")
_folder = click.option(
    "--output", "-o", type=options.PATH, required=True, help="The model folder to write."
)
_paper = click.option("--paper", is_flag=True, help="The published configuration, not our best.")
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
    require_extra("train", "torch", "transformers", "onnx")
    check_destination(output, overwrite=overwrite)
    wordnet = default_wordnet()
    training = [read_corpus(name, wordnet) for name in corpora]
    validation = [read_corpus(name, wordnet) for name in validate]
    from sensetag.models.neural.training.run import train_neural

    chosen = NeuralOptions(**settings)
    train_neural(training, output, wordnet, chosen, validation=validation, overwrite=overwrite)


@train.command("class-knn")
@_corpora
@_folder
@_overwrite
@_paper
def class_knn(corpora: tuple[str, ...], output: Path, overwrite: bool, paper: bool) -> None:
    """Kohomban and Lee's nearest neighbours over sense classes."""
    wordnet, training = _prepare(corpora, output, overwrite)
    from sensetag.models.class_knn.options import BEST, paper_options
    from sensetag.models.class_knn.training import train_class_knn

    model = train_class_knn(training, wordnet, paper_options() if paper else BEST)
    model.save(output, wordnet, training, overwrite=overwrite)


@train.command()
@_corpora
@_folder
@_overwrite
@_paper
@click.option("--flat", is_flag=True, help="No classes or background examples: Algorithm 1.")
@click.option(
    "--hierarchy", is_flag=True, help="Use every ancestor, with examples and definitions."
)
@click.option("--epochs", type=_COUNT, help="[default: 100 with --paper]")
@click.option("--seed", type=click.IntRange(0, 2**32), default=0, help="Orders the examples.")
def perceptron(flat: bool, hierarchy: bool, epochs: int | None, seed: int, **common: Any) -> None:
    """Ciaramita et al.'s hierarchical perceptron."""
    changes: dict[str, Any] = {"classes": "none", "background": ()} if flat else {}
    if flat and hierarchy:
        raise click.UsageError("Give --flat or --hierarchy, not both.")
    changes |= FULL_HIERARCHY if hierarchy else {}
    changes |= {"epochs": epochs} if epochs else {}
    _train_linear("perceptron", changes | {"seed": seed}, **common)


@train.command("naive-bayes")
@_corpora
@_folder
@_overwrite
@_paper
def naive_bayes(**common: Any) -> None:
    """The naive Bayes baseline, on the perceptron's features."""
    _train_linear("naive-bayes", {}, **common)


def _train_linear(
    learner: str,
    changes: dict[str, Any],
    corpora: tuple[str, ...],
    output: Path,
    overwrite: bool,
    paper: bool,
) -> None:
    wordnet, training = _prepare(corpora, output, overwrite)
    from sensetag.models.perceptron.training import train_linear

    model = train_linear(training, wordnet, learner, paper=paper, **changes)
    model.save(output, wordnet, training, overwrite=overwrite)


@click.command()
@click.argument("paper", type=click.Choice(["kohomban-lee", "ciaramita"]))
@click.option("--output", "-o", type=options.PATH, required=True, help="The folder to write.")
@click.option("--overwrite", is_flag=True, help="Replace results that are there.")
def reproduce(paper: str, output: Path, overwrite: bool) -> None:
    """Write a paper's tables and figures, ours beside theirs."""
    from importlib import import_module

    from sensetag.features.parser import require_parser
    from sensetag.lexicon.wordnet import default_wordnet

    require_parser()
    require_extra("papers", "matplotlib")
    experiment = import_module(f"sensetag.experiments.{paper.replace('-', '_')}")
    experiment.reproduce(output, default_wordnet(), overwrite=overwrite)


def _prepare(
    names: tuple[str, ...], output: Path, overwrite: bool
) -> "tuple[WordNet, list[Corpus]]":
    """What a sparse model is trained on, once it is known that the run can finish."""
    from sensetag.corpora.catalogue import read_corpus
    from sensetag.features.parser import require_parser
    from sensetag.lexicon.wordnet import default_wordnet
    from sensetag.models.folders import check_destination

    require_parser()
    check_destination(output, overwrite=overwrite)
    wordnet = default_wordnet()
    return wordnet, [read_corpus(name, wordnet) for name in names]
