"""`download`, `train` and `reproduce`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sensetag.cli import options
from sensetag.errors import require_extra
from sensetag.models.neural.training.options import ADAPTER, DISTILLED, NeuralOptions
from sensetag.models.perceptron.options import FULL_HIERARCHY

if TYPE_CHECKING:
    from sensetag.corpora.records import Corpus
    from sensetag.lexicon.wordnet import WordNet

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


@train.command()
@_corpora
@_folder
@_overwrite
@click.option("--validate", multiple=True, metavar="CORPUS", help="Score and calibrate on this.")
@click.option("--from", "start_from", metavar="MODEL", help="Adapt this neural model.")
@click.option("--unfreeze", is_flag=True, help="With --from, train its encoder too.")
@click.option("--adapter", is_flag=True, help="Train an adapter on a frozen base-size encoder.")
@click.option("--distil", metavar="MODEL", help="Learn from this adapter's opinions as well.")
@click.option("--classes", multiple=True, type=options.PATH, help="A map from `sensetag classes`.")
@click.option("--encoder", help="A published encoder's hub name or folder.")
@click.option("--teacher", help="The model that embeds the glosses.")
@click.option("--layers", type=options.COUNT, help="Encoder layers to keep.")
@click.option("--epochs", type=options.COUNT)
@click.option("--seed", type=click.IntRange(0, 2**32))
def neural(
    corpora: tuple[str, ...],
    output: Path,
    overwrite: bool,
    validate: tuple[str, ...],
    unfreeze: bool,
    adapter: bool,
    classes: tuple[Path, ...],
    **settings: Any,
) -> None:
    """Adapt a model to your labels, or fine-tune an encoder. A stopped run resumes."""
    from sensetag.corpora.catalogue import read_corpus
    from sensetag.lexicon.wordnet import default_wordnet
    from sensetag.models.folders import check_destination

    given = {name: value for name, value in settings.items() if value is not None}
    start = given.get("start_from")
    for name in ("teacher", *(() if adapter else ("encoder", "layers"))):
        if start and name in given:
            raise click.UsageError(f"--from keeps that model's {name}, so leave out --{name}.")
    if adapter and "distil" in given:
        raise click.UsageError("Give --adapter or --distil, not both.")
    frozen = start and not (unfreeze or adapter or classes or "distil" in given)
    if not frozen:
        require_extra("train", "torch", "transformers", "onnx")
    check_destination(output, overwrite=overwrite)
    wordnet = default_wordnet()
    training = [read_corpus(name, wordnet) for name in corpora]
    validation = [read_corpus(name, wordnet) for name in validate]
    if start and frozen:
        from sensetag.evaluation.adapting import adapt

        if "epochs" in given:
            click.echo("--epochs has no effect without --unfreeze: the fit is exact", err=True)
        adapt(start, training, validation, output, wordnet, overwrite=overwrite)
        return
    from sensetag.classes.saved import read_classes
    from sensetag.models.neural.training.run import train_neural

    defaults = ADAPTER if adapter else DISTILLED if "distil" in given else NeuralOptions()
    train_neural(
        training,
        output,
        wordnet,
        replace(defaults, **given),
        validation=validation,
        classes=read_classes(classes, wordnet),
        overwrite=overwrite,
    )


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
@click.option("--epochs", type=options.COUNT, help="[default: 100 with --paper]")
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
