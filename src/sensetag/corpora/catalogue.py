"""Finding a corpus by name or path, and choosing its reader."""

import logging
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from sensetag.corpora import labels, masc, senseval
from sensetag.corpora.gloss_corpus import read_gloss_corpus
from sensetag.corpora.raganato import read_raganato
from sensetag.corpora.rarity import rare_only
from sensetag.corpora.records import Corpus, LabelledText
from sensetag.corpora.semcor import read_semcor
from sensetag.corpora.sources import Source, sources
from sensetag.corpora.streusle import read_streusle
from sensetag.corpora.wordnet_texts import read_examples
from sensetag.errors import SensetagError
from sensetag.files import GOLD_KEY_ENDING, data_folder, digest
from sensetag.lexicon.wordnet import WordNet

EXAMPLES = "wordnet-examples"
KNOWN = {
    "semcor": "nltk_data/corpora/semcor.zip",
    "gloss-corpus": "gloss-corpus",
    "masc": "masc-noad",
    "senseval2-train": "senseval2-lexical-sample/eng-lex-sample.training.xml.gz",
    "senseval2-test": "senseval2-lexical-sample/eng-lex-samp.evaluation.xml",
    "senseval2-all-words": "senseval2-all-words",
    "senseval3-all-words": "senseval3-all-words",
    "streusle": "streusle/streusle.ud_dev.conllulex",
} | {
    name.lower(): f"raganato/{name}"
    for name in ("senseval2", "senseval3", "semeval2007", "semeval2013", "semeval2015", "ALL")
}
HELD_OUT_EVERY = 25

_log = logging.getLogger(__name__)
_DATA_FILE = re.compile(r"(?:\.data)?\.xml(?:\.gz)?$", re.IGNORECASE)
_PART = re.compile(r":(train|held-out|rare)$")
_SENSEVAL_KEYS = ("key", "EnglishAW.test.key")
_FORMATS = "a table of labels, or SemCor, Raganato, Senseval or CoNLL-U-Lex files"


def read_corpus(name: str, wordnet: WordNet) -> Corpus:
    """The corpus with this known name or path.

    After either, `:held-out` takes every 25th document and `:train` takes the rest;
    `:rare` keeps the instances whose sense is not the first.
    """
    if part := _PART.search(name):
        corpus = read_corpus(name[: part.start()], wordnet)
        if part[1] == "rare":
            return replace(rare_only(corpus, wordnet), name=corpus.name + part[0])
        return replace(split(corpus)[part[1] == "held-out"], name=corpus.name + part[0])
    skipped: Counter[str] = Counter()
    if name == EXAMPLES:
        return Corpus(name, tuple(read_examples(wordnet, skipped)), wordnet.digest, skipped)
    files = [source for path in _paths(name) for source in sources(path)]
    readable = [file for file in files if file.name.endswith((".xml", ".conllulex"))]
    tables = [file for file in files if file.name.endswith(labels.SUFFIXES)]
    if not readable and len(tables) > 1:
        raise SensetagError(f"{name}: holds {len(tables)} tables; name the files themselves")
    readable = readable or tables or files[:1]
    keys = {file.name: file for file in files if _is_key(file.name)}
    maps = [file for file in files if file.name.endswith(masc.MAP_FILE)]
    oxford = masc.read_sense_map(maps[0]) if maps else {}
    parts = [_read(file, keys, oxford, wordnet, skipped) for file in readable]
    texts = tuple(text for own, _ in parts for text in own)
    if not any(text.instances for text in texts):
        raise SensetagError(f"{name}: no instances; give {_FORMATS}")
    versions = [version for _, version in parts if version]
    if versions and len(parts) > 1:
        raise SensetagError(f"{name}: may hold both training and test files; name one of them")
    fingerprint = digest(file.content for file in [*readable, *keys.values(), *maps])
    version = next(iter(versions), None)
    corpus = Corpus(Path(name).name, texts, fingerprint, skipped, version, _is_table(readable[0]))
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
    whole = name
    while part := _PART.search(whole):
        whole = whole[: part.start()]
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
    key = Path(_DATA_FILE.sub(GOLD_KEY_ENDING, str(path)))
    beside = [key, Path(f"{key}.gz"), *(path.parent / own for own in _SENSEVAL_KEYS)]
    return [path, *(file for file in beside if key != path and file.is_file())]


def _is_key(name: str) -> bool:
    return name.endswith(GOLD_KEY_ENDING) or Path(name).name in map(str.lower, _SENSEVAL_KEYS)


def _is_table(file: Source) -> bool:
    return not file.name.endswith((".xml", ".conllulex")) and file.text().lstrip()[:1] != "<"


def _read(
    file: Source,
    keys: dict[str, Source],
    oxford: dict[str, list[str]],
    wordnet: WordNet,
    skipped: Counter[str],
) -> tuple[list[LabelledText], str | None]:
    """A file's texts, and for Senseval's own formats, the WordNet version of its keys."""
    if file.name.endswith(".conllulex"):
        return list(read_streusle(file)), None
    if _is_table(file):
        return list(labels.read_labels(file, wordnet)), None
    text = file.text()
    root = file.xml(senseval.without_entities(text) if "<lexelt" in text else text)
    if root.tag == "contextfile":
        return list(read_semcor(root, wordnet, skipped)), None
    if root.tag == "wordnet":
        return list(read_gloss_corpus(root, wordnet, skipped)), None
    if root.tag == "SimpleWsdDoc":
        if not oxford:
            raise SensetagError(f"{file.place}: needs {masc.MAP_FILE}; give the folder with both")
        return [masc.read_masc(root, oxford, wordnet, skipped)], None
    key = keys.get(_DATA_FILE.sub(GOLD_KEY_ENDING, file.name))
    if root.find("lexelt") is not None or root.find("text/head") is not None:
        read = senseval.read_all_words if root[0].tag == "text" else senseval.read_lexical_sample
        texts = senseval.with_key(
            list(read(root, file)), key or next(iter(keys.values()), None), skipped
        )
        # Senseval-3 numbers its documents with three digits.
        return texts, "1.7.1" if root.find("text[@id='d000']") is not None else "1.7"
    if root.tag == "corpus":
        return list(read_raganato(root, file.place, key)), None
    raise SensetagError(f"{file.place}: unknown root <{root.tag}>; give {_FORMATS}")
