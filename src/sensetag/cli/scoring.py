"""`predict`, `score` and `evaluate`."""

import sys
from pathlib import Path

import click

from sensetag.cli import options
from sensetag.files import writing

_sense_map = click.option(
    "--sensemap", type=options.PATH, help="Score coarse senses, by this Senseval sense map."
)


@click.command()
@click.argument("corpus")
@options.model
@options.output_file
def predict(corpus: str, model: str, output: Path | None) -> None:
    """Write a key file with a sense for each of a corpus's targets.

    CORPUS is a path, or a name such as semeval2007 under SENSETAG_DATA.
    """
    from sensetag.corpora.catalogue import corpus_files, read_corpus
    from sensetag.corpora.keys import key_lines
    from sensetag.evaluation import given
    from sensetag.lexicon.wordnet import default_wordnet
    from sensetag.models.loading import load_model

    wordnet = default_wordnet()
    with writing(output, keep=corpus_files(corpus)) as stream:
        answers = given.predict(load_model(model, wordnet), read_corpus(corpus, wordnet), wordnet)
        stream.writelines(key_lines(answers))


@click.command()
@click.argument("gold", type=options.PATH)
@click.argument("answers", type=options.PATH, nargs=-1, required=True)
@_sense_map
@options.as_json
def score(gold: Path, answers: tuple[Path, ...], sensemap: Path | None, as_json: bool) -> None:
    """Score key files against a gold key, and test each pair."""
    from sensetag.output.reports import report_lines
    from sensetag.scoring.key_files import score_key_files

    sys.stdout.writelines(report_lines(score_key_files(gold, answers, sensemap), as_json=as_json))


@click.command()
@click.argument("corpus")
@click.option(
    "--model",
    "-m",
    "models",
    multiple=True,
    default=["small"],
    show_default=True,
    help="small, first-sense, or a model folder. Repeat it to compare models.",
)
@click.option("--raw", is_flag=True, help="Tag running text, with no targets or lemmas given.")
@_sense_map
@options.as_json
def evaluate(
    corpus: str, models: tuple[str, ...], raw: bool, sensemap: Path | None, as_json: bool
) -> None:
    """Score models on a labelled corpus, and test each pair.

    CORPUS is a path, or a name such as ALL or streusle under SENSETAG_DATA.
    """
    from sensetag.corpora.catalogue import read_corpus
    from sensetag.evaluation import evaluate as evaluation
    from sensetag.lexicon.wordnet import default_wordnet
    from sensetag.output.reports import report_lines

    wordnet = default_wordnet()
    report = evaluation.evaluate(
        read_corpus(corpus, wordnet), models, wordnet, raw=raw, sense_map=sensemap
    )
    sys.stdout.writelines(report_lines(report, as_json=as_json))
