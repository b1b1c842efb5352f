"""`senses`, `explain` and `serve`."""

import sys
from pathlib import Path

import click

from sensetag.cli import options
from sensetag.errors import require_extra


@click.command()
@click.argument("word", nargs=-1, required=True)
@click.option("--pos", type=click.Choice(list("nvar")), help="Only this part of speech.")
@options.dictionary
def senses(word: tuple[str, ...], pos: str | None, dictionary: Path | None) -> None:
    """List the senses of a word or phrase, inflected or not."""
    from sensetag.lexicon.dictionary import open_dictionary
    from sensetag.lexicon.wordnet import default_wordnet
    from sensetag.output.senses import sense_lines

    wordnet = default_wordnet()
    lexicon = open_dictionary(dictionary, wordnet) if dictionary else wordnet
    sys.stdout.writelines(sense_lines(" ".join(word), lexicon, pos=pos))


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


@click.command(context_settings={"show_default": True})
@options.model
@options.dictionary
@click.option("--host", default="127.0.0.1", help="Anyone who can reach it can use it.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000)
@click.option("--max-bytes", type=options.COUNT, default=1_000_000, help="The largest request.")
def serve(model: str, dictionary: Path | None, host: str, port: int, max_bytes: int) -> None:
    """Serve a reading page and a JSON API."""
    require_extra("server", "fastapi", "uvicorn")
    from sensetag.integrations import server
    from sensetag.tagger import load

    server.serve(load(model, dictionary=dictionary), host, port, largest=max_bytes)
