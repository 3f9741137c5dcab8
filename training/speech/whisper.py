"""Whisper in torch with its own weights frozen, and a low-rank change beside each matrix that is tuned."""

import json
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

RANK = 16
# The layers nearest the sound stay as they are: they know more real voices than the corpus has.
FIRST_TUNED_LAYER = 2
# Where the processor has it, this is twice as quick.
_FROZEN_TYPE = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


class _Frozen(torch.autograd.Function):
    """A product with packed weights, which is a third quicker than torch's own and needs no gradient for them."""

    @staticmethod
    def forward(context: Any, x: Tensor, forwards: Tensor, backwards: Tensor) -> Any:
        context.backwards = backwards
        return _product(x, forwards)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> Any:
        return _product(gradients[0], context.backwards), None, None


def _product(x: Tensor, packed: Tensor) -> Any:
    return torch.ops.mkldnn._linear_pointwise(x.to(_FROZEN_TYPE).contiguous(), packed, None, "none", [], "").float()


class Whisper:
    def __init__(self, checkpoint: Path) -> None:
        self._config = json.loads((checkpoint / "config.json").read_text(encoding="utf-8"))
        self._weights = {name[6:]: each.float() for name, each in load_file(checkpoint / "model.safetensors").items()}
        self._packed: dict[str, list[Tensor]] = {}
        self.adapter: dict[str, Tensor] = {}
        for key, matrix in self._weights.items():
            if found := re.fullmatch(r"((\w+)\.layers\.(\d+)\..*(_proj|fc\d)|decoder\.embed_tokens)\.weight", key):
                name, (outputs, inputs) = found[1], matrix.shape
                packing = torch.ops.mkldnn._reorder_linear_weight
                self._packed[name] = [packing(each.to(_FROZEN_TYPE).contiguous(), 512) for each in (matrix, matrix.T)]
                if found[2] == "decoder" or (found[2] and int(found[3]) >= FIRST_TUNED_LAYER):
                    self.adapter[f"{name}.down"] = (torch.randn(RANK, inputs) / math.sqrt(inputs)).requires_grad_()
                    self.adapter[f"{name}.up"] = torch.zeros(outputs, RANK, requires_grad=True)

    def loss(self, mel: Tensor, prompts: Sequence[list[int]], targets: Sequence[list[int]]) -> Tensor:
        """The summed surprise at each target, which follows its prompt."""
        audio = self._encoded(mel)
        lines = [torch.tensor(prompt + target[:-1]) for prompt, target in zip(prompts, targets, strict=True)]
        places = torch.arange(max(map(len, lines)))
        used = places < torch.tensor([len(line) for line in lines])[:, None]
        x = self._weights["decoder.embed_tokens.weight"][torch.cat(lines)]
        x = x + self._weights["decoder.embed_positions.weight"][places.expand_as(used)[used]]
        for index in range(self._config["decoder_layers"]):
            layer = f"decoder.layers.{index}"
            x = x + self._attention(self._norm(x, f"{layer}.self_attn_layer_norm"), None, f"{layer}.self_attn", used)
            normed = self._norm(x, f"{layer}.encoder_attn_layer_norm")
            x = self._feed_forward(x + self._attention(normed, audio, f"{layer}.encoder_attn", used), layer)
        scored = (places >= torch.tensor([len(prompt) - 1 for prompt in prompts])[:, None])[used]
        logits = self._linear(self._norm(x[scored], "decoder.layer_norm"), "decoder.embed_tokens")
        return functional.cross_entropy(logits, torch.tensor([t for each in targets for t in each]), reduction="sum")

    def _encoded(self, x: Tensor) -> Tensor:
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            weight, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
            x = functional.gelu(functional.conv1d(x, weight, bias, stride, padding=1))
        x = x.transpose(1, 2) + self._weights["encoder.embed_positions.weight"][: x.shape[2]]
        for index in range(self._config["encoder_layers"]):
            layer = f"encoder.layers.{index}"
            normed = self._norm(x, f"{layer}.self_attn_layer_norm")
            x = self._feed_forward(x + self._attention(normed, normed, f"{layer}.self_attn", None), layer)
        return self._norm(x, "encoder.layer_norm")

    def _attention(self, x: Tensor, source: Tensor | None, name: str, used: Tensor | None) -> Tensor:
        """The decoder's tokens come end to end, and `used` says where each belongs in a padded batch."""

        def by_head(of: Tensor, part: str) -> Tensor:
            y = self._linear(of, f"{name}.{part}_proj")
            if y.dim() == 2 and used is not None:
                y = y.new_zeros(*used.shape, y.shape[1]).index_put((used,), y)
            return y.unflatten(2, (self._config["decoder_attention_heads"], -1)).transpose(1, 2)

        keys, values = (by_head(x if source is None else source, part) for part in "kv")
        mixed = functional.scaled_dot_product_attention(by_head(x, "q"), keys, values, is_causal=source is None)
        merged = mixed.transpose(1, 2).flatten(2)
        return self._linear(merged if used is None else merged[used], f"{name}.out_proj")

    def _feed_forward(self, x: Tensor, layer: str) -> Tensor:
        hidden = functional.gelu(self._linear(self._norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
        return x + self._linear(hidden, f"{layer}.fc2")

    def _norm(self, x: Tensor, name: str) -> Tensor:
        return functional.layer_norm(x, x.shape[-1:], self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])

    def _linear(self, x: Tensor, name: str) -> Tensor:
        rows = x.reshape(-1, x.shape[-1])
        y: Tensor = _Frozen.apply(rows, *self._packed[name])
        if f"{name}.up" in self.adapter:
            y = torch.addmm(y, rows @ self.adapter[f"{name}.down"].T, self.adapter[f"{name}.up"].T)
        if f"{name}.bias" in self._weights:
            y = y + self._weights[f"{name}.bias"]
        return y.unflatten(0, x.shape[:-1])
