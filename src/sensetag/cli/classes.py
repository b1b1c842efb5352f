"""`classes`."""

import sys
from pathlib import Path
from typing import Any

import click

from sensetag.classes.options import SCHEMES, ClassOptions
from sensetag.cli import options
from sensetag.errors import SensetagError
from sensetag.files import writing

_DEFAULT = ClassOptions()


@click.command(context_settings={"show_default": True})
@click.argument("corpora", nargs=-1, metavar="[CORPUS]...")
@click.option("--pos", type=click.Choice(list("nva")), default="n", help="The part of speech.")
@click.option("--scheme", type=click.Choice(list(SCHEMES)), default=_DEFAULT.scheme)
@click.option("--features", type=click.Choice(["context", "pos"]), default=_DEFAULT.features)
@click.option("--normalise", is_flag=True, help="Give sense vectors one length: evener classes.")
@click.option(
    "--smallest", type=click.IntRange(1), default=_DEFAULT.smallest, help="Merge smaller classes."
)
@click.option(
    "--outlier-share",
    type=click.FloatRange(0, 1),
    default=_DEFAULT.outlier_share,
    help="Learned classes: lower it for more.",
)
@click.option(
    "--splits", type=click.IntRange(0), default=_DEFAULT.splits, help="Cuts in the hierarchy."
)
@click.option("--samples", type=click.IntRange(0), default=6, help="Senses shown for each class.")
@click.option("--output", "-o", type=options.PATH, help="Export the map, as .csv or else TSV.")
def classes(
    corpora: tuple[str, ...], pos: str, samples: int, output: Path | None, **settings: Any
) -> None:
    """Build a map from senses to classes, by default from SemCor, and measure it."""
    from sensetag.features.parser import require_parser

    chosen = ClassOptions(**settings)
    if chosen.scheme == "hierarchy" and pos == "a":
        raise click.UsageError("Adjectives have no hierarchy; choose another --scheme.")
    require_parser()
    from sensetag.classes.listing import summary, write_table
    from sensetag.classes.maps import class_map
    from sensetag.classes.vectors import sense_vectors
    from sensetag.corpora.catalogue import corpus_files, read_corpus
    from sensetag.features.examples import read_examples
    from sensetag.lexicon.wordnet import default_wordnet

    wordnet, corpora = default_wordnet(), corpora or ("semcor",)
    with writing(output, keep=[file for name in corpora for file in corpus_files(name)]) as stream:
        examples = read_examples([read_corpus(name, wordnet) for name in corpora], wordnet)[pos]
        if not len(examples.senses):
            raise SensetagError(f"{corpora[0]}: no instances with --pos {pos}; choose another")
        built = class_map(wordnet, pos, sense_vectors(examples, chosen.features), chosen)
        sys.stdout.writelines(summary(wordnet, examples, built, samples))
        if output:
            write_table(wordnet, examples, built, stream, "," if output.suffix == ".csv" else "\t")
