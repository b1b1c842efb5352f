"""`predict`, `score` and `evaluate`."""

import sys
from pathlib import Path
from typing import Any

import click

from sensetag.cli import options
from sensetag.files import writing

_sense_map = click.option(
    "--sensemap", type=options.PATH, help="Score coarse senses, by this Senseval sense map."
)


@click.command()
@click.argument("corpus")
@options.model
@options.dictionary
@options.output_file
def predict(corpus: str, model: str, dictionary: Path | None, output: Path | None) -> None:
    """Write a key file with a sense for each of a corpus's targets.

    CORPUS is a path, or a name such as semeval2007 under SENSETAG_DATA.
    """
    from sensetag.corpora.catalogue import corpus_files, read_corpus
    from sensetag.corpora.keys import key_lines
    from sensetag.evaluation import given
    from sensetag.lexicon.wordnet import default_wordnet
    from sensetag.models.loading import load_model, model_files

    wordnet = default_wordnet()
    with writing(output, keep=corpus_files(corpus) + model_files(model, dictionary)) as stream:
        loaded = load_model(model, wordnet, dictionary=dictionary)
        answers = given.predict(loaded, read_corpus(corpus, wordnet), wordnet)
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
    help=f"{options.MODELS} Repeat it to compare models.",
)
@click.option("--raw", is_flag=True, help="Tag running text, with no targets or lemmas given.")
@options.dictionary
@click.option("--folds", type=click.IntRange(2), help="Cross-validate each model's learner.")
@click.option("--chart", type=options.PATH, help="With --raw, draw precision against coverage.")
@_sense_map
@options.as_json
def evaluate(
    corpus: str,
    models: tuple[str, ...],
    chart: Path | None,
    sensemap: Path | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Score models on a labelled corpus, and test each pair.

    CORPUS is a path, or a name such as ALL or streusle under SENSETAG_DATA.
    """
    from sensetag.corpora.catalogue import corpus_files, read_corpus
    from sensetag.evaluation import evaluate as evaluation
    from sensetag.lexicon.wordnet import default_wordnet
    from sensetag.output.charts import check_chart, draw_coverage
    from sensetag.output.reports import report_lines

    if chart and not settings["raw"]:
        raise click.UsageError("--chart needs --raw.")
    if chart:
        check_chart(chart, corpus_files(corpus))
    wordnet = default_wordnet()
    labelled = read_corpus(corpus, wordnet)
    report = evaluation.evaluate(labelled, models, wordnet, sense_map=sensemap, **settings)
    sys.stdout.writelines(report_lines(report, as_json=as_json))
    if chart:
        draw_coverage(report, chart)
