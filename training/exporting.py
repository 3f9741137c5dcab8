"""Writes the networks as ONNX files that calculate in 8 bits, which is about twice as quick."""

import logging
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime import quantization
from torch import nn

from assistant.seeing.cards import Image
from training.networks import MID_GREY, WithProbabilities


def export_finder(finder: nn.Module, typical: Sequence[Image], path: Path) -> None:
    model = _traced(finder, "strips", typical[0], {1: "height", 2: "width"}, path)
    [centring] = [node for node in model.graph.node if node.op_type == "Sub"]
    exact = {"scale": np.array(1, np.float32), "zero_point": np.array(MID_GREY, np.uint8)}
    _quantise(model, typical, path, {centring.output[0]: [exact]})
    _take_bytes_directly(path, centring.output[0])


def export_classifier(classifier: nn.Module, typical: Sequence[Image], path: Path) -> None:
    _quantise(_traced(WithProbabilities(classifier), "crops", typical[0], {0: "count"}, path), typical, path, {})


def export_network(
    network: nn.Module, name: str, typical: Sequence[Image], free_axes: dict[int, str], path: Path
) -> None:
    _quantise(_traced(network, name, typical[0], free_axes, path), typical, path, {})


class _Typical(quantization.CalibrationDataReader):
    def __init__(self, name: str, inputs: Sequence[Image]) -> None:
        self._feeds = ({name: each} for each in inputs)

    def get_next(self) -> dict[str, Image] | None:
        return next(self._feeds, None)


def _traced(network: nn.Module, name: str, example: Image, free_axes: dict[int, str], path: Path) -> onnx.ModelProto:
    # The tracing exporter is deprecated, but it needs no more packages and records no paths in the file.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            (torch.from_numpy(example),),
            path,
            input_names=[name],
            dynamic_axes={name: free_axes},
            opset_version=17,
            dynamo=False,
        )
    return onnx.load(path)


def _quantise(model: onnx.ModelProto, typical: Sequence[Image], path: Path, fixed_ranges: dict[str, object]) -> None:
    # It would advise a preprocessing step that the tracer has already done.
    logging.getLogger().setLevel(logging.ERROR)
    quantization.quantize_static(
        model,
        path,
        _Typical(model.graph.input[0].name, typical),
        op_types_to_quantize=["Conv", "Relu", "Add", "Resize", "Flatten", "MatMul"],
        # The heads mix log odds with small offsets, and the classifier's first steps set its contrast.
        nodes_to_exclude=[node.name for node in model.graph.node if not _is_hidden_layer(node)],
        per_channel=True,
        # Seven-bit weights can't overflow on processors without VNNI.
        reduce_range=True,
        activation_type=quantization.QuantType.QUInt8,
        calibrate_method=quantization.CalibrationMethod.MinMax,
        extra_options={"TensorQuantOverrides": fixed_ranges, "CalibMovingAverage": True},
    )


def _is_hidden_layer(node: onnx.NodeProto) -> bool:
    return "head" not in node.name and not node.name.startswith(("/classifier/Add", "/Flatten")) and node.name != "/Add"


def _take_bytes_directly(path: Path, centred: str) -> None:
    """Turning a whole frame into numbers and back into the same bytes would take a quarter of the finder's time."""
    model = onnx.load(path)
    maker = {output: node for node in model.graph.node for output in node.output}
    [rounding] = [node for node in model.graph.node if centred in node.input]
    cast = maker[maker[centred].input[0]]
    for node in model.graph.node:
        node.input[:] = [cast.input[0] if name == rounding.output[0] else name for name in node.input]
    for node in (cast, maker[centred], rounding):
        model.graph.node.remove(node)
    used = {name for node in model.graph.node for name in node.input}
    for node in [node for node in model.graph.node if node.op_type == "Constant" and node.output[0] not in used]:
        model.graph.node.remove(node)
    onnx.save(model, path)
