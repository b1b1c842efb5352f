"""Finding a corpus by name or path, and choosing its reader."""

import logging
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from sensetag.corpora.gloss_corpus import read_gloss_corpus
from sensetag.corpora.raganato import read_raganato
from sensetag.corpora.records import Corpus, LabelledText
from sensetag.corpora.semcor import read_semcor
from sensetag.corpora.sources import Source, sources
from sensetag.corpora.streusle import read_streusle
from sensetag.corpora.wordnet_texts import read_examples
from sensetag.errors import SensetagError
from sensetag.files import data_folder, digest
from sensetag.lexicon.wordnet import WordNet

EXAMPLES = "wordnet-examples"
KNOWN = {
    "semcor": "nltk_data/corpora/semcor.zip",
    "gloss-corpus": "gloss-corpus",
    "streusle": "streusle/streusle.ud_dev.conllulex",
} | {
    name.lower(): f"raganato/{name}"
    for name in ("senseval2", "senseval3", "semeval2007", "semeval2013", "semeval2015", "ALL")
}
HELD_OUT_EVERY = 25

_log = logging.getLogger(__name__)
_DATA_FILE = re.compile(r"(?:\.data)?\.xml(?:\.gz)?$", re.IGNORECASE)
_PART = re.compile(r":(train|held-out)$")
_KEY_ENDING = ".gold.key.txt"


def read_corpus(name: str, wordnet: WordNet) -> Corpus:
    """The corpus with this known name or path.

    After either, `:held-out` takes every 25th document and `:train` takes the rest.
    """
    if part := _PART.search(name):
        corpus = read_corpus(name[: part.start()], wordnet)
        return replace(split(corpus)[part[1] == "held-out"], name=corpus.name + part[0])
    skipped: Counter[str] = Counter()
    if name == EXAMPLES:
        return Corpus(name, tuple(read_examples(wordnet, skipped)), wordnet.digest, skipped)
    files = {source.name: source for path in _paths(name) for source in sources(path)}
    readable = [file for file in files.values() if file.name.endswith((".xml", ".conllulex"))]
    if len(files) == 1:
        readable = list(files.values())
    texts = tuple(text for file in readable for text in _read(file, files, wordnet, skipped))
    if not any(text.instances for text in texts):
        raise SensetagError(f"{name}: no instances; give SemCor, Raganato XML or CoNLL-U-Lex files")
    keys = [file for file in files.values() if file.name.endswith(_KEY_ENDING)]
    corpus = Corpus(Path(name).name, texts, digest(f.content for f in readable + keys), skipped)
    for cause, count in skipped.items():
        _log.warning("%s: left out %d tags: %s", corpus.name, count, cause)
    [(identifier, count)] = Counter(instance.id for instance in corpus.instances()).most_common(1)
    if count > 1:
        raise SensetagError(f"{name}: the id {identifier} is repeated; give one corpus at a time")
    return corpus


def split(corpus: Corpus, every: int = HELD_OUT_EVERY) -> tuple[Corpus, Corpus]:
    """The documents to train on, and those held out."""
    kept = tuple(text for number, text in enumerate(corpus.texts, 1) if number % every)
    return replace(corpus, texts=kept), replace(corpus, texts=corpus.texts[every - 1 :: every])


def corpus_files(name: str) -> list[Path]:
    """Every file that reading this corpus opens."""
    whole = _PART.sub("", name)
    paths = [] if whole == EXAMPLES else _paths(whole)
    return [file for path in paths for file in (path, *path.rglob("*"))]


def _paths(name: str) -> list[Path]:
    """Where a corpus is, with the gold key beside it if it is a single file."""
    path = Path(name).expanduser()
    if name.lower() in KNOWN and not path.is_file():
        known = data_folder() / KNOWN[name.lower()]
        path = known if known.exists() else path
        if not path.exists():
            remedy = "run `sensetag download semcor`, or " if name.lower() == "semcor" else ""
            raise SensetagError(f"{known}: not found; {remedy}set SENSETAG_DATA or give a path")
    if not path.exists():
        names = ", ".join([*KNOWN, EXAMPLES])
        raise SensetagError(f"{name}: no such corpus; give a path or one of {names}")
    key = _DATA_FILE.sub(_KEY_ENDING, str(path))
    return [path, *(file for file in map(Path, (key, f"{key}.gz")) if file.is_file())]


def _read(
    file: Source, files: dict[str, Source], wordnet: WordNet, skipped: Counter[str]
) -> Iterable[LabelledText]:
    if file.name.endswith(".conllulex"):
        return read_streusle(file)
    root = file.xml()
    if root.tag == "contextfile":
        return read_semcor(root, wordnet, skipped)
    if root.tag == "wordnet":
        return read_gloss_corpus(root, wordnet, skipped)
    if root.tag == "corpus":
        key = _DATA_FILE.sub(_KEY_ENDING, file.name)
        return read_raganato(root, file.place, None if key == file.name else files.get(key))
    raise SensetagError(f"{file.place}: unknown root <{root.tag}>; give SemCor or Raganato XML")
