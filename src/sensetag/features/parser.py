"""Tags, lemmas and dependencies from spaCy, on our own words and sentences."""

import gzip
import json
import logging
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from itertools import islice, tee
from sys import intern
from typing import TYPE_CHECKING

from sensetag.errors import SensetagError, require_extra
from sensetag.features.parse import Analysis, Parse
from sensetag.files import cache_folder, digest, staged
from sensetag.progress import progress_bar
from sensetag.text.sentences import split_sentences
from sensetag.text.words import Shape, Word

if TYPE_CHECKING:
    from spacy.language import Language

PIPELINE = "en_core_web_sm"

_log = logging.getLogger(__name__)
_LONGEST_SENTENCE = 250


def require_parser() -> None:
    """Fail early, with the command to run, if spaCy or its model is missing."""
    require_extra("papers", "spacy", "scipy", "numba")
    if not find_spec(PIPELINE):
        remedy = f"run: python -m spacy download {PIPELINE}"
        raise SensetagError(f"spaCy's model {PIPELINE} is not installed; {remedy}")


@cache
def _pipeline() -> "Language":
    require_parser()
    import spacy

    return spacy.load(PIPELINE, exclude=["ner"])


def _sentences(text: str) -> list[list[Word]]:
    return [
        sentence[start : start + _LONGEST_SENTENCE]
        for sentence in split_sentences(text)
        for start in range(0, len(sentence), _LONGEST_SENTENCE)
    ]


def _cased(word: Word) -> str:
    """The folded form with its capitals back, so that typography cannot change a parse."""
    if word.shape is Shape.UPPER:
        return word.form.upper()
    return word.form.capitalize() if word.shape in (Shape.TITLE, Shape.MIXED) else word.form or "?"


def parse_texts(texts: Iterable[str]) -> Iterator[Parse]:
    """Each text's parse, lazily and in order. Nothing is kept on disk."""
    pipeline = _pipeline()
    from spacy.tokens import Doc

    split, ahead = tee(map(_sentences, texts))
    documents = pipeline.pipe(
        (
            Doc(pipeline.vocab, [*map(_cased, words)], sent_starts=[w is words[0] for w in words])
            for sentences in ahead
            for words in sentences
        ),
        batch_size=128,
    )
    for sentences in split:
        analyses = [
            Analysis(token.lemma_.lower(), token.tag_, token.dep_, token.head.i - token.i)
            for document in islice(documents, len(sentences))
            for token in document
        ]
        yield Parse(sentences, analyses)


def parse_corpus(texts: Sequence[str]) -> list[Parse]:
    """The parses of a corpus's texts, from the cache if these words were parsed before."""
    from importlib.metadata import version

    require_parser()
    split = [_sentences(text) for text in texts]
    words = (" ".join(map(_cased, words)) + "\n" for sentences in split for words in sentences)
    key = digest(map(str.encode, [version(PIPELINE), *words]))
    path = cache_folder() / "parses" / f"{key}.json.gz"
    try:
        lines = gzip.decompress(path.read_bytes()).splitlines()
        rows = (
            Analysis(intern(lemma), intern(tag), intern(relation), head)
            for line in lines
            for lemma, tag, relation, head in json.loads(line)
        )
        return [Parse(own, list(islice(rows, sum(map(len, own))))) for own in split]
    except (OSError, EOFError, ValueError, zlib.error):
        pass
    parses = []
    with progress_bar("parsing", unit="text", total=len(texts)) as bar:
        for parse in parse_texts(texts):
            parses.append(parse)
            bar.update()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with staged(path) as draft, gzip.open(draft, "wt", compresslevel=1) as file:
            file.writelines(json.dumps(parse.analyses) + "\n" for parse in parses)
    except OSError as error:
        _log.warning("%s: parse not cached (%s)", path.parent, error.strerror)
    return parses
