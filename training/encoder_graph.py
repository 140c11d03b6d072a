"""Rewrite the encoder as PyTorch exported it into the two graphs that are shipped. The weights stay as they are.

usage: python -m training.encoder_graph EXPORT/encoder.onnx

The export takes a padded batch. These take the pieces of several sentences end to end, and pad them for attention
alone, so that sentences of any lengths can share a pass. `encoder.onnx` multiplies in int8, by an operator that only
CPUs have, and needs no optimising. `encoder-float.onnx` is for GPUs. Both read their weights from `encoder.bin`.

The inputs: for each piece, `ids`, `sentences` (which one it is in) and `positions` (where in it); and `grid`, with a
row for each sentence that lists the places of its pieces in those three, padded with -1.
"""

import sys

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from ontoloom.extractors.encoder import MODEL_FOLDER, STATE_WIDTH

LAYERS, HEADS = 12, 12
HEAD_WIDTH = STATE_WIDTH // HEADS
RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's own operators


class Graph:
    def __init__(self, export, in_int8):
        self._in_int8 = in_int8
        self.weights = {one.name.removeprefix("model."): numpy_helper.to_array(one) for one in export.graph.initializer}
        self._matrices = (node.input[1] for node in export.graph.node if node.op_type == "MatMulInteger")
        self.nodes, self.constants = [], []

    def add(self, operator, *inputs, output=None, **attributes):
        """An input is the name of a node's output, or a constant."""
        names = [one if isinstance(one, str) else self._constant(one) for one in inputs]
        output = output or f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def embedding(self, name, rows):
        table = f"encoder.embeddings.{name}_embeddings.weight"
        found = self.add("Gather", self.weights[f"{table}_quantized"], rows)
        return self.add("DequantizeLinear", found, self.weights[f"{table}_scale"], self.weights[f"{table}_zero_point"])

    def dense(self, x, *names):
        """The named layers side by side. They must be asked for in the order in which the export runs them."""
        matrices = [next(self._matrices).removesuffix("quantized") for _ in names]
        matrix, scale = (np.hstack([self.weights[one + part] for one in matrices]) for part in ("quantized", "scale"))
        bias = np.hstack([self.weights[f"{name}.bias"] for name in names])
        if self._in_int8:
            return self.add("DynamicQuantizeMatMul", x, matrix, scale, "", bias, domain=RUNTIME)
        matrix = self.add("Mul", self.add("Cast", matrix, to=TensorProto.FLOAT), scale)
        return self.add("Add", self.add("MatMul", x, matrix), bias)

    def norm(self, x, name, epsilon=1e-12, output=None):
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.add("LayerNormalization", x, weight, bias, epsilon=epsilon, output=output)

    def _constant(self, value):
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self.constants)}"))
        return self.constants[-1].name


def rewrite(export, in_int8):
    graph = Graph(export, in_int8)
    add = graph.add
    x = add("Add", graph.embedding("word", "ids"), graph.embedding("token_type", [0]))
    x = graph.norm(add("Add", x, graph.embedding("position", "positions")), "encoder.embeddings.LayerNorm")

    # Gathering rows of one head's width pads and transposes in a single copy.
    heads = np.arange(HEADS)
    first_rows = add("Mul", add("Unsqueeze", "grid", [1]), 3 * HEADS)
    spread = [add("Add", first_rows, (part * HEADS + heads)[:, None]) for part in range(3)]
    longest = add("Shape", "grid", start=1)
    first_rows = add("Add", add("Mul", "sentences", add("Mul", longest, HEADS)), "positions")
    packed = add("Add", add("Unsqueeze", first_rows, [1]), add("Mul", longest, heads))
    blocked = add("Mul", add("Cast", add("Less", "grid", 0), to=TensorProto.FLOAT), np.float32(-1e4))
    blocked = add("Unsqueeze", blocked, [1, 2])

    for layer in (f"encoder.encoder.layer.{number}" for number in range(LAYERS)):
        projected = graph.dense(x, *(f"{layer}.attention.self.{part}" for part in ("query", "key", "value")))
        projected = add("Reshape", projected, [-1, HEAD_WIDTH])
        queries, keys, values = (add("Gather", projected, rows) for rows in spread)
        scores = add("FusedMatMul", queries, keys, transB=1, alpha=HEAD_WIDTH**-0.5, domain=RUNTIME)
        attended = add("MatMul", add("Softmax", add("Add", scores, blocked)), values)
        attended = add("Reshape", add("Gather", add("Reshape", attended, [-1, HEAD_WIDTH]), packed), [-1, STATE_WIDTH])
        x = add("Add", graph.dense(attended, f"{layer}.attention.output.dense"), x)
        x = graph.norm(x, f"{layer}.attention.output.LayerNorm")
        hidden = add("Gelu", graph.dense(x, f"{layer}.intermediate.dense"))
        x = graph.norm(add("Add", graph.dense(hidden, f"{layer}.output.dense"), x), f"{layer}.output.LayerNorm")
    states = graph.norm(x, "norm", 1e-5, "states")
    add(
        "Reshape", graph.dense(add("Gelu", graph.dense(states, "is_target.0")), "is_target.3"), [-1], output="is_target"
    )

    shapes = {"ids": ["pieces"], "sentences": ["pieces"], "positions": ["pieces"], "grid": ["sentences", "longest"]}
    inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, shape) for name, shape in shapes.items()]
    shapes = {"states": ["pieces", STATE_WIDTH], "is_target": ["pieces"]}
    outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in shapes.items()]
    return helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        ir_version=export.ir_version,
        opset_imports=[*export.opset_import, helper.make_opsetid(RUNTIME, 1)],
    )


def main(export_file):
    export, weights_file, written = onnx.load(export_file), MODEL_FOLDER / "encoder.bin", set()
    for name, in_int8 in ("encoder", True), ("encoder-float", False):
        weights_file.unlink(missing_ok=True)  # onnx would append to it
        model = rewrite(export, in_int8)
        onnx.save(model, MODEL_FOLDER / f"{name}.onnx", save_as_external_data=True, location=weights_file.name)
        written.add(weights_file.read_bytes())
    assert len(written) == 1, "The two graphs must lay out their weights alike."


if __name__ == "__main__":
    main(sys.argv[1])
