"""The process that owns Piper. Its argument is the voice's file, and it takes the same requests as render_worker.py."""

import json
import os
import sys
import wave
from pathlib import Path

import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig
from piper.phonemize_espeak import ESPEAK_DATA_DIR

from assistant.worker import answering

USUAL_WORDS_PER_MINUTE = 165


def main() -> None:
    reply = answering()
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # The other core is the recogniser's, and memory that is kept for reuse would soon outweigh the voice.
    options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False
    config = PiperConfig.from_dict(json.loads(Path(f"{sys.argv[1]}.json").read_text(encoding="utf-8")))
    network = onnxruntime.InferenceSession(sys.argv[1], options, providers=["CPUExecutionProvider"])
    # On Windows, its espeak-ng crashes if the path to its data has an accent in it.
    os.chdir(ESPEAK_DATA_DIR.parent)
    voice = PiperVoice(network, config, Path(ESPEAK_DATA_DIR.name))
    for line in sys.stdin:
        request = json.loads(line)
        manner = SynthesisConfig(length_scale=USUAL_WORDS_PER_MINUTE / request["words_per_minute"], volume=0.8)
        with wave.open(request["path"], "wb") as file:
            file.setparams((1, 2, config.sample_rate, 0, "NONE", ""))
            for number, sentence in enumerate(voice.synthesize(request["text"], manner)):
                gap = bytes(2 * (config.sample_rate // 8) * bool(number))
                file.writeframes(gap + sentence.audio_int16_bytes)
        reply([])


if __name__ == "__main__":
    main()
