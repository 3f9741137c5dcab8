"""The log-mel spectrogram, as Whisper makes it."""

from functools import cache

import numpy as np

from assistant.hearing.audio import RATE, Samples

_FFT, _HOP = 400, 160


def log_mel(samples: Samples, bins: int, window_seconds: float) -> Samples:
    frames = round(window_seconds * RATE / _HOP)
    # The frames past the sound are all alike, so only a few of them are computed.
    sound = np.pad(samples[: frames * _HOP], (0, _FFT))
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(sound, _FFT // 2, mode="reflect"), _FFT)[::_HOP][:frames]
    power = np.abs(np.fft.rfft(windows * np.hanning(_FFT + 1)[:-1])) ** 2
    # einsum keeps this off BLAS, whose idle threads would spin against onnxruntime's.
    mel = np.pad(np.einsum("bf,tf->bt", _filters(bins), power), ((0, 0), (0, frames - len(windows))))
    levels = np.log10(np.maximum(mel, 1e-10))
    return np.asarray((np.maximum(levels, levels.max() - 8) + 4) / 4, dtype=np.float32)


@cache
def _filters(bins: int) -> Samples:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz and logarithmic above."""
    per_mel = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / per_mel, bins + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * per_mel))
    hertz = np.fft.rfftfreq(_FFT, 1 / RATE)
    triangles = [np.interp(hertz, edges[n : n + 3], [0, 2 / (edges[n + 2] - edges[n]), 0]) for n in range(bins)]
    return np.array(triangles, dtype=np.float32)
