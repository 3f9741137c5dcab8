"""A small residual network from a spectrogram to a voiceprint."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from assistant.hearing.voices.prints import BINS

WIDTHS, POOLED, PRINT_SIZE = (16, 32, 64, 96), 384, 128


def _convolution(inputs: int, outputs: int, stride: tuple[int, int] = (1, 1)) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs))


class VoiceNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = _convolution(1, WIDTHS[0], (1, 2))
        strides = zip(WIDTHS, WIDTHS[1:], ((2, 1), (2, 2), (2, 1)), strict=False)
        self.downs = nn.ModuleList(_convolution(*each) for each in strides)
        self.blocks = nn.ModuleList(_convolution(width, width) for width in WIDTHS[1:])
        self.frames = nn.Sequential(nn.Conv1d(WIDTHS[-1] * BINS // 8, POOLED, 1), nn.BatchNorm1d(POOLED), nn.ReLU())
        # It learns to pass over the frames that are only the room.
        self.attention = nn.Sequential(nn.Conv1d(POOLED, 64, 1), nn.Tanh(), nn.Conv1d(64, POOLED, 1), nn.Softmax(2))
        self.last = nn.Sequential(
            nn.BatchNorm1d(2 * POOLED), nn.Dropout(0.1), nn.Linear(2 * POOLED, PRINT_SIZE), nn.BatchNorm1d(PRINT_SIZE)
        )

    def forward(self, mel: Tensor) -> Tensor:
        x = functional.relu(self.first((mel - mel.amax((1, 2), keepdim=True) + 1)[:, None]))
        for down, block in zip(self.downs, self.blocks, strict=True):
            x = functional.relu(down(x))
            x = functional.relu(x + block(x))
        x = self.frames(x.flatten(1, 2))
        shares, x = self.attention(x).float(), x.float()
        mean = (shares * x).sum(2)
        spread = ((shares * x * x).sum(2) - mean * mean).clamp(min=1e-4).sqrt()
        return functional.normalize(self.last(torch.cat([mean, spread], 1)).float())
