"""The finder and the classifier. Both take pictures as OpenCV holds them: rows, columns, three bytes."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from assistant.seeing.cards import GLYPHS, SUITS
from assistant.seeing.networks import CELL, CROP_HEIGHT, CROP_WIDTH

MID_GREY = 128
# Heat, the shift within the cell (two), log size, and the direction from rank to pip (two).
FINDER_MAPS = 6
# The glyphs with "some other" and "no index", the suits, the side, and the shifts of the rank and the pip.
CLASSIFIER_HEADS = (len(GLYPHS) + 2, len(SUITS), 1, 4)


def layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    padding = (kernel - 1) // 2
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)
    )


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = nn.Sequential(layer(channels, channels), *list(layer(channels, channels))[:2])

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.body(features))


class Finder(nn.Module):
    """Nearly all its work is at strides 8 and 16, which is what keeps a whole frame cheap."""

    def __init__(self) -> None:
        super().__init__()
        # Four pixels side by side are taken as one of twelve colours. Quick 8-bit kernels need a multiple of four.
        stem = nn.Conv2d(3 * CELL, 16, kernel_size=(6, 3), stride=(CELL, 1), padding=1, bias=False)
        self.fine = nn.Sequential(stem, nn.BatchNorm2d(16), nn.ReLU(), layer(16, 32, stride=2), layer(32, 32))
        self.coarse = nn.Sequential(layer(32, 64, stride=2), Residual(64), layer(64, 64), layer(64, 32, kernel=1))
        self.joined = layer(32, 32)
        self.head = nn.Conv2d(32, FINDER_MAPS * 4, 1)
        # Nearly every cell is empty, and starting from that belief keeps the first steps stable.
        nn.init.constant_(self.head.get_parameter("bias")[:4], -4.5)

    def forward(self, strips: Tensor) -> Tensor:
        fine = self.fine(strips.permute(0, 3, 1, 2).float() - MID_GREY)
        joined = self.joined(fine + functional.interpolate(self.coarse(fine), scale_factor=2.0))
        return functional.pixel_shuffle(self.head(joined), 2).float()


class Classifier(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            layer(3, 32, stride=2, kernel=4),
            layer(32, 64, stride=2),
            Residual(64),
            layer(64, 96, stride=2),
            Residual(96),
            nn.Flatten(),
            nn.Linear(96 * (CROP_WIDTH // 8) * (CROP_HEIGHT // 8), 192, bias=False),
            nn.BatchNorm1d(192),
            nn.ReLU(),
        )
        self.head = nn.Linear(192, sum(CLASSIFIER_HEADS))

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        pixels = crops.permute(0, 3, 1, 2).float()
        # The middle holds the index. Standardising by it keeps a bright or dark table from setting the contrast.
        middle = pixels[:, :, 6:-6, 10:-10]
        mean = middle.mean((2, 3), keepdim=True)
        spread = (middle - mean).square().mean((1, 2, 3), keepdim=True).sqrt() + 2
        features = self.body(((pixels - mean) / spread).clamp(-4, 4))
        return tuple(torch.split(self.head(features).float(), list(CLASSIFIER_HEADS), dim=1))


class WithProbabilities(nn.Module):
    """The classifier as it ships."""

    def __init__(self, classifier: nn.Module) -> None:
        super().__init__()
        self.classifier = classifier

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        ranks, suits, side, shifts = self.classifier(crops)
        return ranks.softmax(1), suits.softmax(1), side.sigmoid(), shifts
