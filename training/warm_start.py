"""Takes shipped 8-bit weights back into a network, so that training can go on from them."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from assistant.seeing.cards import RANKS, Image
from training.optimising import Losses

MEASURED_BATCHES, FILTER_SIZE = 12, 0.04


def start_from(path: Path, network: nn.Module, losses: Losses) -> None:
    """The file has each normalisation folded into the layer before it, so it is measured and taken out again."""
    modules = list(network.modules())
    layers = [each for each in modules if isinstance(each, nn.Conv2d | nn.Linear)]
    norms = [each for each in modules if isinstance(each, nn.BatchNorm1d | nn.BatchNorm2d)]
    *hidden, (head_weight, head_bias) = _weights(onnx.load(path))
    with torch.no_grad():
        for layer, norm, (weight, bias) in zip(layers, norms, hidden, strict=False):
            sizes = np.sqrt(np.square(weight.reshape(len(weight), -1)).mean(axis=1)) / FILTER_SIZE + 1e-8
            layer.weight.copy_(torch.tensor((weight.T / sizes).T))
            norm.weight.copy_(torch.tensor(sizes))
            norm.bias.copy_(torch.tensor(bias))
        _copy_the_head(layers[-1], head_weight, head_bias)
        _measure(network, norms, losses)


def _copy_the_head(head: nn.Module, weight: Image, bias: Image) -> None:
    """A classifier that knew only English indices lacks the rows after the ranks'."""
    lacking = [len(RANKS)] * (len(head.weight) - len(weight))
    head.weight.copy_(torch.tensor(np.insert(weight, lacking, 0, axis=0)))
    head.bias.copy_(torch.tensor(np.insert(bias, lacking, 0)))


def _measure(network: nn.Module, norms: list[nn.Module], losses: Losses) -> None:
    seen: dict[nn.Module, list[Tensor]] = {norm: [] for norm in norms}

    def note(norm: nn.Module, inputs: tuple[Tensor]) -> None:
        seen[norm].append(inputs[0].transpose(0, 1).flatten(1))

    hooks = [norm.register_forward_pre_hook(note) for norm in norms]
    network.eval()
    for step in range(MEASURED_BATCHES):
        losses(-step)
    for norm, hook in zip(norms, hooks, strict=True):
        hook.remove()
        variance, mean = torch.var_mean(torch.cat(seen[norm], dim=1), dim=1)
        norm.bias += norm.weight * mean
        norm.weight *= (variance + norm.eps).sqrt()
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)


def _weights(model: onnx.ModelProto) -> list[tuple[Image, Image]]:
    """Each layer's weights and biases, in order."""
    values = {each.name: numpy_helper.to_array(each) for each in model.graph.initializer}
    layers: list[tuple[Image, Image]] = []
    for node in model.graph.node:
        given = [values.get(name) for name in node.input]
        match node.op_type, given:
            case "DequantizeLinear", [np.ndarray() as stored, np.ndarray() as scale, *_]:
                axis = next((each.i for each in node.attribute if each.name == "axis"), 0)
                values[node.output[0]] = np.swapaxes(np.swapaxes(stored, axis, -1) * scale, axis, -1)
            case "Conv" | "Gemm", [_, np.ndarray() as weight, np.ndarray() as bias]:
                layers.append((weight, bias))
            case "MatMul", [_, np.ndarray() as weight]:
                layers.append((weight.T, np.zeros(weight.shape[1])))
            case "BatchNormalization", [
                _,
                np.ndarray() as gain,
                np.ndarray() as bias,
                np.ndarray() as mean,
                np.ndarray() as variance,
            ]:
                gain = gain / np.sqrt(variance + 1e-5)
                layers[-1] = layers[-1][0] * gain[:, None], bias - gain * mean
    return layers
