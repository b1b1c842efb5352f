"""Model folders: a manifest, and the files that it lists."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sensetag import __version__
from sensetag.corpora.records import Corpus
from sensetag.errors import SensetagError
from sensetag.files import PACKAGE_DATA, digest, staged
from sensetag.lexicon.wordnet import WordNet

FORMAT_VERSION = 2
MANIFEST = "manifest.json"
SHIPPED = ("small", "base")


@dataclass(frozen=True)
class Manifest:
    """What a model folder says of itself."""

    folder: Path
    kind: str
    options: dict[str, Any]
    fingerprint: str
    trained_on: tuple[str, ...] = ()


def model_folder(name: str | Path) -> Path:
    """The folder of a shipped model, or the user's own."""
    folder = PACKAGE_DATA / name if name in SHIPPED else Path(name).expanduser()
    if not (folder / MANIFEST).is_file():
        choices = "small, fast, base, first-sense or a folder from `sensetag train`"
        raise SensetagError(f"{name}: no such model; give {choices}")
    return folder


def read_manifest(folder: Path, wordnet: WordNet) -> Manifest:
    """The manifest, once the folder is known to be whole and to fit this release and wordnet."""
    path = folder / MANIFEST
    content = path.read_bytes()
    with reading_model(path):
        fields = json.loads(content)
        if fields["format_version"] > FORMAT_VERSION:
            version = fields["format_version"]
            raise SensetagError(f"{path}: format {version} is too new; upgrade sensetag")
        if fields["inventory"]["digest"] != wordnet.digest:
            made_for = f"made for another inventory ({fields['inventory']['name']})"
            raise SensetagError(f"{path}: {made_for}; train it again on {wordnet.name}")
        for name, listed in fields["files"].items():
            with reading_model(folder / name):
                if (folder / name).stat().st_size != listed["bytes"]:
                    raise ValueError(name)
        corpora = tuple(corpus["digest"] for corpus in fields["training_data"])
        return Manifest(folder, fields["kind"], dict(fields["options"]), digest([content]), corpora)


@contextmanager
def reading_model(path: Path) -> Iterator[None]:
    """Around the parsing of a model's file, by libraries that raise errors of any class."""
    try:
        yield
    except (SensetagError, MemoryError):
        raise
    except Exception as error:
        raise SensetagError(f"{path}: missing or damaged; copy or train the model again") from error


def check_destination(folder: Path, *, overwrite: bool, marker: str = MANIFEST) -> None:
    """Refuse a place that a new folder must not take: only one with `marker` is ever replaced."""
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        if not overwrite:
            raise SensetagError(f"{folder}: already exists; choose another, or add --overwrite")
        if not (folder / marker).is_file():
            raise SensetagError(f"{folder}: has no {marker}, so it is kept; choose another folder")
    folder.resolve().parent.mkdir(parents=True, exist_ok=True)


@contextmanager
def saving_model(
    folder: Path,
    *,
    kind: str,
    wordnet: WordNet,
    corpora: Sequence[Corpus],
    options: Mapping[str, object],
    overwrite: bool,
) -> Iterator[Path]:
    """Yield a folder to fill. With its manifest added, it then becomes `folder`."""
    check_destination(folder, overwrite=overwrite)
    with staged(folder) as draft:
        draft.mkdir()
        yield draft
        manifest = {
            "format_version": FORMAT_VERSION,
            "kind": kind,
            "made_by": f"sensetag {__version__}",
            "inventory": {"name": wordnet.name, "digest": wordnet.digest},
            "training_data": [
                {"name": corpus.name, "digest": corpus.digest, "instances": len(corpus.gold())}
                for corpus in corpora
            ],
            "options": options,
            "files": {
                file.name: {"bytes": file.stat().st_size, "digest": digest([file.read_bytes()])}
                for file in sorted(draft.iterdir())
            },
        }
        (draft / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
