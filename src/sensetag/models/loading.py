"""Opening any model by name or folder."""

from pathlib import Path

from sensetag.errors import SensetagError, require_extra
from sensetag.lexicon.dictionary import open_dictionary
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.first_sense import FirstSense
from sensetag.models.folders import model_folder, read_manifest
from sensetag.models.interface import Model
from sensetag.models.neural.model import NeuralModel
from sensetag.models.probe.model import Probe

_EARLY = ":fast"


def load_model(
    name: str | Path,
    wordnet: WordNet,
    *,
    dictionary: str | Path | None = None,
    threads: int | None = None,
) -> Model:
    """A shipped model, `first-sense`, or the model in a folder; `FOLDER:fast` is its early exit."""
    if dictionary is None:
        return _open(name, wordnet, threads)
    model = None if name == "base" else _open(name, wordnet, threads)
    if not isinstance(model, NeuralModel):
        raise SensetagError(f"{name}: cannot read a dictionary; use small or fast with it")
    return model.with_lexicon(open_dictionary(Path(dictionary).expanduser(), wordnet))


def load_finder(model: Model, wordnet: WordNet, threads: int | None = None) -> NeuralModel:
    """What finds the mentions in raw text for `model` to rank."""
    finder = model.finder() if isinstance(model, Probe) else model
    if isinstance(finder, NeuralModel):
        return finder
    if model.has_own_labels:
        remedy = "use predict, evaluate or explain, or `train neural --from small` for tagging"
        raise SensetagError(f"this sparse model's labels are its corpus's own; {remedy}")
    return NeuralModel(read_manifest(model_folder("small"), wordnet), wordnet, threads=threads)


def _open(name: str | Path, wordnet: WordNet, threads: int | None) -> Model:
    if name == "first-sense":
        return FirstSense(wordnet)
    name = f"small{_EARLY}" if name == "fast" else name
    early = isinstance(name, str) and name.endswith(_EARLY)
    manifest = read_manifest(model_folder(str(name)[: -len(_EARLY)] if early else name), wordnet)
    if manifest.kind == "neural":
        return NeuralModel(manifest, wordnet, early=early, threads=threads)
    if early:
        raise SensetagError(f"{manifest.folder}: has no early exit; leave out `{_EARLY}`")
    if manifest.kind == "probe":
        return Probe.load(manifest, wordnet, threads)
    if manifest.kind == "adapter":
        require_extra("base", "torch", "transformers", "safetensors")
        import torch

        from sensetag.models.adapter.model import AdapterModel

        if threads:
            torch.set_num_threads(threads)
        return AdapterModel(manifest, wordnet, threads)
    if manifest.kind in ("class-knn", "perceptron", "naive-bayes"):
        from sensetag.features.parser import require_parser

        require_parser()
        from sensetag.models.class_knn.model import ClassKnn
        from sensetag.models.perceptron.model import LinearModel

        return (ClassKnn if manifest.kind == "class-knn" else LinearModel).load(manifest, wordnet)
    raise SensetagError(f"{name}: unknown kind of model, {manifest.kind}; upgrade sensetag")


def model_files(name: str, dictionary: Path | None) -> list[Path]:
    """The user's files that loading reads, which no output may replace."""
    named = [Path(name.removesuffix(_EARLY)), *filter(None, [dictionary])]
    return [file for path in named for file in (path, *path.glob("*"))]
