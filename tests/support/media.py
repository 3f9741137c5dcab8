"""Files as phones and other programs make them."""

import av
import numpy as np

from assistant.hearing.audio import RATE


def encoded(path, samples, codec, *, container=None, pictures=(), turned=0):
    """`samples` are at the ears' rate, or None for a silent film. `pictures` come five a second."""
    with av.open(str(path), "w", container) as file:
        sound = None if samples is None else file.add_stream(codec, 48000, layout="stereo")
        if pictures:
            film = file.add_stream("mpeg4" if sound else codec, 5, bit_rate=8_000_000)
            film.height, film.width = pictures[0].shape[:2]
            if turned:
                film.set_display_rotation(turned)
            for picture in (*(av.VideoFrame.from_ndarray(each, "bgr24") for each in pictures), None):
                file.mux(film.encode(picture))
        if sound:
            frame = av.AudioFrame.from_ndarray(samples[None].astype(np.float32), "flt", "mono")
            frame.sample_rate, frame.pts = RATE, 0
            file.mux([*sound.encode(frame), *sound.encode(None)])
    return path
