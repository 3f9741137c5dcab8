"""Builds Whisper's encoder and decoder as ONNX graphs from a Hugging Face checkpoint.

The encoder takes a window of any length and returns each decoder layer's cross-attention keys and values. The decoder
takes any number of tokens, with their positions and a mask over a flat cache, so one call extends every beam.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open
from safetensors.numpy import load_file

from assistant.hearing.audio import Samples

# With seven bits, processors without VNNI can't overflow while they add pairs of products.
LARGEST_WEIGHT = 63
_FLOAT, _INT = TensorProto.FLOAT, TensorProto.INT64


def convert(checkpoint: Path, folder: Path, *, quantise: bool = True, adapter: Path | None = None) -> None:
    """An `adapter` holds low-rank changes to this checkpoint's matrices, which are added to them."""
    config = json.loads((checkpoint / "config.json").read_text(encoding="utf-8"))
    changes = load_file(adapter) if adapter else {}
    with safe_open(checkpoint / "model.safetensors", framework="numpy") as weights:
        onnx.save(_encoder(_Graph(weights, changes, config, quantise)), folder / "encoder.onnx")
        onnx.save(_decoder(_Graph(weights, changes, config, quantise)), folder / "decoder.onnx")
    (folder / "config.json").write_text(json.dumps(config | {"tuned_for_gofish": bool(adapter)}), encoding="utf-8")
    shutil.copyfile(checkpoint / "tokenizer.json", folder / "tokenizer.json")


class _Graph:
    """Every activation is [time, width], or [heads, time, head width] inside attention."""

    def __init__(self, weights: Any, changes: dict[str, Any], config: dict[str, Any], quantise: bool) -> None:
        self._weights, self._changes, self._quantise = weights, changes, quantise
        self.config = config
        self.heads = config["decoder_attention_heads"]
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []

    def weight(self, name: str) -> Samples:
        return np.asarray(self._weights.get_tensor(f"model.{name}"), dtype=np.float32)

    def constant(self, value: Any) -> str:
        self._constants.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self._constants)}"))
        return str(self._constants[-1].name)

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        result = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [result], **attributes))
        return result

    def input(self, name: str, kind: int, shape: list[int | str]) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(helper.make_tensor_value_info(name, _FLOAT, None))

    def product(self, x: str, matrix: Samples, bias: Samples | None = None) -> str:
        y = self._int8_product(x, matrix) if self._quantise else self.op("MatMul", x, self.constant(matrix))
        return y if bias is None else self.op("Add", y, self.constant(bias))

    def _int8_product(self, x: str, matrix: Samples) -> str:
        scales = np.maximum(np.abs(matrix).max(axis=0), 1e-12) / np.float32(LARGEST_WEIGHT)
        rounded = self.constant(np.round(matrix / scales).astype(np.int8))
        return self.op("DynamicQuantizeMatMul", x, rounded, self.constant(scales), domain="com.microsoft")

    def linear(self, x: str, name: str, scale: float = 1.0) -> str:
        bias = None if name.endswith("k_proj") else self.weight(f"{name}.bias") * np.float32(scale)
        matrix = self.weight(f"{name}.weight")
        if f"{name}.up" in self._changes:
            matrix = matrix + self._changes[f"{name}.up"].astype(np.float32) @ self._changes[f"{name}.down"]
        return self.product(x, matrix.T * np.float32(scale), bias)

    def norm(self, x: str, name: str) -> str:
        return self.op(
            "LayerNormalization", x, *(self.constant(self.weight(f"{name}.{p}")) for p in ("weight", "bias"))
        )

    def by_head(self, x: str, name: str) -> str:
        """Queries and values come out as [heads, time, head width], and keys as [heads, head width, time]."""
        head_width = self.config["d_model"] // self.heads
        x = self.linear(x, name, scale=head_width**-0.5 if name.endswith("q_proj") else 1.0)
        x = self.op("Reshape", x, self.constant(np.array([-1, self.heads, head_width], np.int64)))
        return self.op("Transpose", x, perm=[1, 2, 0] if name.endswith("k_proj") else [1, 0, 2])

    def attend(self, x: str, name: str, keys: str, values: str, mask: str | None = None) -> str:
        scores = self.op("MatMul", self.by_head(x, f"{name}.q_proj"), keys)
        shares = self.op("Softmax", self.op("Add", scores, mask) if mask else scores)
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=[1, 0, 2])
        merged = self.op("Reshape", mixed, self.constant(np.array([-1, self.config["d_model"]], np.int64)))
        return self.linear(merged, f"{name}.out_proj")

    def feed_forward(self, x: str, layer: str) -> str:
        hidden = self.op("Gelu", self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
        return self.op("Add", x, self.linear(hidden, f"{layer}.fc2"))

    def model(self, name: str) -> onnx.ModelProto:
        graph = helper.make_graph(self._nodes, name, self._inputs, self._outputs, self._constants)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)


def _encoder(g: _Graph) -> onnx.ModelProto:
    x = g.input("mel", _FLOAT, [1, g.config["num_mel_bins"], "frames"])
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        kernel, bias = g.constant(g.weight(f"{name}.weight")), g.constant(g.weight(f"{name}.bias"))
        x = g.op("Gelu", g.op("Conv", x, kernel, bias, pads=[1, 1], strides=[stride]))
    zero = g.constant(np.array([0], np.int64))
    x = g.op("Transpose", g.op("Squeeze", x, zero), perm=[1, 0])
    places = g.op("Slice", g.constant(g.weight("encoder.embed_positions.weight")), zero, g.op("Shape", x, end=1), zero)
    x = g.op("Add", x, places)
    for index in range(g.config["encoder_layers"]):
        layer = f"encoder.layers.{index}"
        normed, name = g.norm(x, f"{layer}.self_attn_layer_norm"), f"{layer}.self_attn"
        attended = g.attend(normed, name, g.by_head(normed, f"{name}.k_proj"), g.by_head(normed, f"{name}.v_proj"))
        x = g.feed_forward(g.op("Add", x, attended), layer)
    x = g.norm(x, "encoder.layer_norm")
    for index in range(g.config["decoder_layers"]):
        g.output(f"audio_keys{index}", g.by_head(x, f"decoder.layers.{index}.encoder_attn.k_proj"))
        g.output(f"audio_values{index}", g.by_head(x, f"decoder.layers.{index}.encoder_attn.v_proj"))
    return g.model("encoder")


def _decoder(g: _Graph) -> onnx.ModelProto:
    heads, head_width = g.heads, g.config["d_model"] // g.heads
    tokens, positions = g.input("tokens", _INT, ["new"]), g.input("positions", _INT, ["new"])
    mask, rows = g.input("mask", _FLOAT, ["new", "all"]), g.input("rows", _INT, ["wanted"])
    embedding = g.weight("decoder.embed_tokens.weight")
    # The published weights were trained in half precision, so this loses nothing.
    x = g.op("Cast", g.op("Gather", g.constant(embedding.astype(np.float16)), tokens), to=_FLOAT)
    x = g.op("Add", x, g.op("Gather", g.constant(g.weight("decoder.embed_positions.weight")), positions))
    for index in range(g.config["decoder_layers"]):
        layer = f"decoder.layers.{index}"
        normed, name = g.norm(x, f"{layer}.self_attn_layer_norm"), f"{layer}.self_attn"
        past_keys = g.input(f"past_keys{index}", _FLOAT, [heads, head_width, "past"])
        past_values = g.input(f"past_values{index}", _FLOAT, [heads, "past", head_width])
        keys = g.op("Concat", past_keys, g.by_head(normed, f"{name}.k_proj"), axis=2)
        values = g.op("Concat", past_values, g.by_head(normed, f"{name}.v_proj"), axis=1)
        g.output(f"keys{index}", keys)
        g.output(f"values{index}", values)
        x = g.op("Add", x, g.attend(normed, name, keys, values, mask))
        audio_keys = g.input(f"audio_keys{index}", _FLOAT, [heads, head_width, "audio"])
        audio_values = g.input(f"audio_values{index}", _FLOAT, [heads, "audio", head_width])
        normed = g.norm(x, f"{layer}.encoder_attn_layer_norm")
        x = g.feed_forward(g.op("Add", x, g.attend(normed, f"{layer}.encoder_attn", audio_keys, audio_values)), layer)
    x = g.norm(g.op("Gather", x, rows), "decoder.layer_norm")
    g.output("log_probabilities", g.op("LogSoftmax", g.product(x, embedding.T)))
    return g.model("decoder")
