"""The outliner and the matcher, and what each is marked on. Both take pictures as OpenCV holds them."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from assistant.seeing.decks.networks import COLOUR_SIZE, GRID, SHAPE_SIZE, Looks, likeness
from training.networks import MID_GREY, Residual, layer
from training.pictures.batches import ASTRAY, KNOWN, LOST, NO_CARD
from training.pictures.scenes import NOBODY

# Two heats, the shift within the cell, the directions of two edges, and their lengths.
OUTLINER_MAPS = 10


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)


class Outliner(nn.Module):
    """An edge's length can be told only from far off, so it looks at strides up to 32."""

    def __init__(self) -> None:
        super().__init__()
        self.fourth = nn.Sequential(layer(3, 16, stride=2, kernel=4), layer(16, 32, stride=2), layer(32, 32))
        self.eighth = nn.Sequential(layer(32, 48, stride=2), layer(48, 48))
        self.sixteenth = nn.Sequential(layer(48, 64, stride=2), Residual(64))
        self.coarsest = nn.Sequential(layer(64, 96, stride=2), Residual(96), layer(96, 64, kernel=1))
        self.to_eighth, self.to_fourth, self.joined = layer(64, 48), layer(48, 32), layer(32, 32)
        self.head = nn.Conv2d(32, OUTLINER_MAPS, 1)
        nn.init.constant_(self.head.get_parameter("bias")[:2], -4.5)

    def forward(self, pictures: Tensor) -> Tensor:
        fourth = self.fourth(pictures.permute(0, 3, 1, 2).float() - MID_GREY)
        eighth = self.eighth(fourth)
        sixteenth = self.sixteenth(eighth)
        eighth = eighth + _doubled(self.to_eighth(sixteenth + _doubled(self.coarsest(sixteenth))))
        return self.head(self.joined(fourth + _doubled(self.to_fourth(eighth)))).float()


class Matcher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.cells = nn.Sequential(
            layer(3, 24, stride=2, kernel=4), layer(24, 40, stride=2), layer(40, 64, stride=2), Residual(64)
        )
        # Which cells are this card's can be told only from the whole of it.
        self.whole = nn.Sequential(layer(64, 64, stride=2), Residual(64), layer(64, 64))
        self.joined = layer(64, 64, kernel=1)
        self.cell_head = nn.Conv2d(64, SHAPE_SIZE + COLOUR_SIZE + 2, 1)
        self.card_head = nn.Linear(64 * (GRID // 2) ** 2, 9)
        nn.init.zeros_(self.card_head.weight)

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        pixels = crops.permute(0, 3, 1, 2).float()
        # By the brightness alone, so that a coloured card keeps its colour.
        cells = self.cells(pixels / (pixels.mean((1, 2, 3), keepdim=True) + 8) - 1)
        whole = self.whole(cells)
        described = self.cell_head(self.joined(cells + _doubled(whole))).float().flatten(2).transpose(1, 2)
        shapes, colours, ink, shown = torch.split(described, [SHAPE_SIZE, COLOUR_SIZE, 1, 1], dim=2)
        card = self.card_head(whole.flatten(1)).float()
        units = (functional.normalize(each, dim=2) for each in (shapes, colours))
        return *units, functional.softplus(ink[..., 0] - 1), shown[..., 0].sigmoid(), card[:, 0], 0.05 * card[:, 1:]


def outliner_losses(outliner: nn.Module, batch: list[Tensor]) -> dict[str, Tensor]:
    pictures, targets, heat_weight, geometry_weight = batch
    maps = outliner(pictures)
    logits, heat = maps[:, :2], targets[:, :2]
    peaks, belief = heat > 0.999, logits.sigmoid()
    missed = -functional.logsigmoid(logits) * (1 - belief) ** 2
    imagined = -functional.logsigmoid(-logits) * belief**2 * (1 - heat) ** 4 * heat_weight[:, None]
    count = peaks.sum().clamp(min=len(pictures))
    errors = functional.smooth_l1_loss(maps[:, 2:], targets[:, 2:], reduction="none", beta=0.03)
    importance = torch.tensor([0.3, 0.3, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5]).view(1, -1, 1, 1)
    return {
        "heat": torch.where(peaks, missed, imagined).sum() / count,
        "geometry": ((errors * importance).sum(1) * geometry_weight).sum() / count,
    }


def matcher_losses(matcher: nn.Module, batch: list[Tensor]) -> dict[str, Tensor]:
    crops, true_shown, true_shifts, what = batch
    looks, (scene, _, rank, design, role) = Looks(*matcher(crops)), what.T
    seen, known, is_a_card = role != KNOWN, role == KNOWN, role != NO_CARD
    with torch.autocast("cpu", enabled=False):
        shape, colour = likeness(looks.take(seen), looks.take(known), torch)
        is_its_deck = scene[seen, None] == scene[known]
        is_the_rank = is_its_deck & (rank[seen, None] == rank[known]) & (rank[seen, None] != NOBODY)
        is_the_design = is_its_deck & (design[seen, None] == design[known])
        # A strip that could be either of two cards shouldn't be forced to be neither.
        choices = torch.cat([shape, torch.zeros(len(shape), 1)], dim=1)
        right = torch.cat([is_the_rank, ~is_the_rank.any(1, keepdim=True)], dim=1)
        weight = true_shown[seen].mean(1).clamp(min=0.05).sqrt() + (role[seen] == NO_CARD)
        missed = (functional.softplus(-shape) * is_the_rank).sum(1) / is_the_rank.sum(1).clamp(min=1)
        imagined = functional.softplus(shape.masked_fill(is_the_rank, -30).logsumexp(1))
        chosen = choices.logsumexp(1) - choices.masked_fill(~right, -1e4).logsumexp(1)
        # A card that is badly placed needn't be known, but mustn't be taken for another.
        is_due = (role[seen] != ASTRAY) & (role[seen] != LOST)
        colours = functional.binary_cross_entropy_with_logits(colour, is_the_design.float(), reduction="none")
        placed = role != ASTRAY
        return {
            "same": 1.25 * (weight * (imagined + is_due * (missed + 0.5 * chosen))).mean(),
            "colour": 0.5 * ((weight * is_due)[:, None] * colours * is_the_rank).sum() / is_the_rank.sum().clamp(min=1),
            "shown": 2 * functional.binary_cross_entropy(looks.shown[~known], true_shown[~known].clamp(0, 1)),
            "card": functional.binary_cross_entropy_with_logits(
                looks.is_a_card[placed], (is_a_card & (role != LOST))[placed].float()
            ),
            "shifts": 15 * functional.smooth_l1_loss(looks.shifts[is_a_card], true_shifts[is_a_card], beta=0.01),
        }
