"""Opening any model by name or folder."""

from pathlib import Path

from sensetag.errors import SensetagError
from sensetag.features.parser import require_parser
from sensetag.lexicon.wordnet import WordNet
from sensetag.models.first_sense import FirstSense
from sensetag.models.folders import model_folder, read_manifest
from sensetag.models.interface import Model


def load_model(name: str | Path, wordnet: WordNet) -> Model:
    """A shipped model, `first-sense`, or the model in a folder."""
    if name == "first-sense":
        return FirstSense(wordnet)
    manifest = read_manifest(model_folder(name), wordnet)
    if manifest.kind == "neural":
        from sensetag.models.neural.model import NeuralModel

        return NeuralModel(manifest, wordnet)
    if manifest.kind == "class-knn":
        require_parser()
        from sensetag.models.class_knn.model import ClassKnn

        return ClassKnn.load(manifest, wordnet)
    if manifest.kind in ("perceptron", "naive-bayes"):
        require_parser()
        from sensetag.models.perceptron.model import LinearModel

        return LinearModel.load(manifest, wordnet)
    raise SensetagError(f"{name}: unknown kind of model, {manifest.kind}; upgrade sensetag")
