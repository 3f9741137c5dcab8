"""What each network is marked on."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.batches import NO_INDEX


def finder_losses(finder: nn.Module, batch: list[Tensor]) -> dict[str, Tensor]:
    """CenterNet's focal loss on the heat, and the geometry around each peak."""
    pictures, targets, heat_weight, geometry_weight = batch
    maps = finder(pictures)
    logits, heat = maps[:, 0], targets[:, 0]
    peaks, belief = heat > 0.999, logits.sigmoid()
    missed = -functional.logsigmoid(logits) * (1 - belief) ** 2
    imagined = -functional.logsigmoid(-logits) * belief**2 * (1 - heat) ** 4 * heat_weight
    count = peaks.sum().clamp(min=len(pictures))
    errors = functional.smooth_l1_loss(maps[:, 1:], targets[:, 1:], reduction="none", beta=0.05)
    importance = torch.tensor([0.25, 0.25, 1.5, 1, 1]).view(1, -1, 1, 1)
    return {
        "heat": torch.where(peaks, missed, imagined).sum() / count,
        "geometry": ((errors * importance).sum(1) * geometry_weight).sum() / count,
    }


def classifier_losses(classifier: nn.Module, batch: list[Tensor]) -> dict[str, Tensor]:
    crops, true_ranks, true_suits, true_sides, true_shifts = batch
    ranks, suits, sides, shifts = classifier(crops)
    real = true_ranks != NO_INDEX
    return {
        "rank": functional.cross_entropy(ranks, true_ranks),
        "suit": functional.cross_entropy(suits, true_suits),
        "side": 0.25 * functional.binary_cross_entropy_with_logits(sides[real, 0], true_sides[real].float()),
        "shifts": 3 * functional.smooth_l1_loss(shifts[real], true_shifts[real], beta=0.03),
    }
