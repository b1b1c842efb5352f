"""Writing the network as an ONNX graph of fused, quantised operators.

Constants keep their PyTorch names, so `restore.py` can read them back.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from onnx.external_data_helper import set_external_data

from sensetag.models.neural.encoder import EARLY_GRAPH_FILE, GRAPH_FILE, WEIGHTS_FILE, Encoded
from sensetag.models.neural.table import quantise
from sensetag.models.neural.training.network import Network

# Without VNNI, x86 adds pairs of byte products in 16 bits; seven-bit weights cannot overflow it.
WEIGHT_LEVELS = 63
PROJECTIONS = ("query", "key", "value")
_LARGEST_INSIDE = 4096
_ALIGNMENT = 64
_FUSED = "com.microsoft"
_FUSED_OPERATORS = ("QAttention", "DynamicQuantizeMatMul", "Gelu")


def write_graphs(network: Network, folder: Path) -> None:
    """Write a graph for each exit, and the one file of weights that they share."""
    layers = [f"encoder.encoder.layer.{n}" for n in range(network.encoder.config.num_hidden_layers)]
    exits = {GRAPH_FILE: (layers, "")}
    if network.early:
        exits[EARLY_GRAPH_FILE] = ([*layers[: network.early.shared], "early.layer"], "early.")
    offsets: dict[str, int] = {}
    with (folder / WEIGHTS_FILE).open("wb") as weights:
        for name, (own, heads) in exits.items():
            model = _build_graph(network, own, heads)
            for constant in model.graph.initializer:
                if (size := len(constant.raw_data)) > _LARGEST_INSIDE:
                    if constant.name not in offsets:
                        offsets[constant.name] = weights.tell()
                        weights.write(constant.raw_data + bytes(-size % _ALIGNMENT))
                    set_external_data(constant, WEIGHTS_FILE, offsets[constant.name], size)
                    constant.ClearField("raw_data")
            (folder / name).write_bytes(model.SerializeToString())


def _build_graph(network: Network, layers: list[str], heads: str) -> onnx.ModelProto:
    """The graph for one window: `ids` and `shapes` (1, pieces), `pooling` (words, pieces)."""
    graph = _Graph(network)
    states = graph.embeddings()
    for name in layers:
        attended = graph.attention(states, f"{name}.attention.self")
        mixed = graph.product(attended, f"{name}.attention.output.dense")
        states = graph.add_and_normalise(mixed, states, f"{name}.attention.output")
        states = graph.add_and_normalise(graph.feed_forward(states, name), states, f"{name}.output")
    words = graph.node("MatMul", "pooling", graph.node("Squeeze", states, "zero"))
    graph.head(words, f"{heads}context", "contexts")
    graph.head(words, f"{heads}role", "roles")
    graph.head(graph.node("ReduceMean", words, axes=[0]), f"{heads}definition", "definition")

    inputs = [
        helper.make_tensor_value_info(n, TensorProto.INT64, [1, "n"]) for n in ("ids", "shapes")
    ]
    inputs.append(helper.make_tensor_value_info("pooling", TensorProto.FLOAT, ["words", "n"]))
    outputs = [
        helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, None])
        for name in Encoded._fields
    ]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )
    helper.set_model_props(model, {"config": _config_json(network)})
    return model


def _config_json(network: Network) -> str:
    config = network.encoder.config
    names = """vocab_size hidden_size num_hidden_layers num_attention_heads intermediate_size
        max_position_embeddings layer_norm_eps""".split()  # noqa: SIM905
    return json.dumps({name: getattr(config, name) for name in names})


class _Graph:
    def __init__(self, network: Network) -> None:
        self._config = network.encoder.config
        self._weights = {name: value.cpu() for name, value in network.state_dict().items()}
        for name in [name for name in self._weights if ".role." in f".{name}"]:
            self._weights[name] = network.role_parts.cpu() @ self._weights[name]
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
        self._constant("zero", np.array([0]))
        # GELU never goes below -0.17, so a row's peak plus this is positive.
        self._constant("floor", np.array(0.2, np.float32))

    def node(self, operator: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"{operator}{len(self.nodes)}"
        domain = _FUSED if operator in _FUSED_OPERATORS else ""
        self.nodes.append(helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output

    def _constant(self, name: str, values: NDArray[Any] | None = None) -> str:
        values = self._weights[name].numpy() if values is None else values
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(values), name))
        return name

    def _matrix(self, name: str) -> tuple[str, str]:
        values, scales = quantise(self._weights[name].numpy(), WEIGHT_LEVELS)
        return self._constant(name, values.T), self._constant(f"{name}.scale", scales)

    def _norm(self, name: str) -> tuple[str, str]:
        return self._constant(f"{name}.LayerNorm.weight"), self._constant(f"{name}.LayerNorm.bias")

    def embeddings(self) -> str:
        name = "encoder.embeddings"
        table = f"{name}.word_embeddings.weight"
        values, scales = quantise(self._weights[table].numpy(), 127)
        rows = self.node("Gather", self._constant(table, values), "ids")
        factors = self.node("Gather", self._constant(f"{table}.scale", scales[:, None]), "ids")
        words = self.node("Mul", self.node("Cast", rows, to=TensorProto.FLOAT), factors)
        shapes = self.node(
            "Gather", self._constant(f"{name}.token_type_embeddings.weight"), "shapes"
        )
        places = self._constant(f"{name}.position_embeddings.weight")
        positions = self.node("Slice", places, "zero", self.node("Shape", "ids", start=1))
        total = self.node("Add", self.node("Add", words, shapes), positions)
        epsilon = self._config.layer_norm_eps
        return self.node("LayerNormalization", total, *self._norm(name), epsilon=epsilon)

    def attention(self, states: str, name: str) -> str:
        for part in ("weight", "bias"):
            parts = [self._weights[f"{name}.{projection}.{part}"] for projection in PROJECTIONS]
            self._weights[f"{name}.{part}"] = torch.cat(parts)
        values, scale, zero = (f"{name}.input.{part}" for part in ("values", "scale", "zero"))
        self.nodes.append(
            helper.make_node("DynamicQuantizeLinear", [states], [values, scale, zero])
        )
        weights, scales = self._matrix(f"{name}.weight")
        inputs = (values, weights, self._constant(f"{name}.bias"), scale, scales, "", zero)
        return self.node("QAttention", *inputs, num_heads=self._config.num_attention_heads)

    def product(self, states: str, name: str, *zero_and_bias: str) -> str:
        matrix = self._matrix(f"{name}.weight")
        return self.node("DynamicQuantizeMatMul", states, *matrix, *zero_and_bias)

    def feed_forward(self, states: str, layer: str) -> str:
        """A window's values share one scale, so a few huge ones would coarsen all the rest.

        Going in, they are in the channels with large gains, which are shrunk. Coming out, they
        are in a few pieces' rows, so each row is scaled alone. This halves the error.
        """
        name = f"{layer}.intermediate.dense"
        gains = self._weights[f"{layer}.attention.output.LayerNorm.weight"].abs()
        shrinking = gains.clamp(min=float(gains.median())) ** -1.5
        self._weights[f"{name}.weight"] = self._weights[f"{name}.weight"] / shrinking
        even = self.node(
            "Mul", states, self._constant(f"{name}.weight.shrinking", shrinking.numpy())
        )
        hidden = self.node("Gelu", self.product(even, name, "", self._constant(f"{name}.bias")))
        peaks = self.node("Add", self.node("ReduceMax", hidden, axes=[2]), "floor")
        scaled = self.product(self.node("Div", hidden, peaks), f"{layer}.output.dense")
        return self.node("Mul", scaled, peaks)

    def add_and_normalise(self, states: str, skipped: str, name: str) -> str:
        # The fused SkipLayerNormalization is several times slower than these three on a CPU.
        biased = self.node("Add", states, self._constant(f"{name}.dense.bias"))
        inputs = (self.node("Add", biased, skipped), *self._norm(name))
        return self.node("LayerNormalization", *inputs, epsilon=self._config.layer_norm_eps)

    def head(self, states: str, name: str, output: str) -> None:
        weights, bias = self._constant(f"{name}.weight"), self._constant(f"{name}.bias")
        self.node("Gemm", states, weights, bias, output=output, transB=1)
