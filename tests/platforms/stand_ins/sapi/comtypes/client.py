"""SpVoice and SpFileStream, as Microsoft's SAPI 5.3 automation reference describes them, on a German Windows.

An English voice hums at 440 Hz and any other at 220, for as long as the words would take.
It has breath and syllables, as a voice has, since an echo canceller learns nothing of a room from one steady tone.
"""

import math
import random
import struct
import wave

RATE, ASYNC = 22050, 1
TOKENS = r"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech\Voices\Tokens"
# Events reach their sink only through the thread's message queue.
posted = []


class Token:
    def __init__(self, key, description, language):
        self.Id, self._description, self.language = f"{TOKENS}\\{key}", description, language

    def GetDescription(self):
        return self._description

    def GetAttribute(self, name):
        return {"Language": self.language, "Gender": "Female", "Age": "Adult"}[name]


VOICES = [
    Token("TTS_MS_DE-DE_HEDDA_11.0", "Microsoft Hedda Desktop - German", "407"),
    Token("TTS_MS_EN-US_ZIRA_11.0", "Microsoft Zira Desktop - English (United States)", "409"),
]


class SpFileStream:
    def Open(self, name, mode):
        self.file = wave.open(name, "wb")  # noqa: SIM115
        self.file.setparams((1, 2, RATE, 0, "NONE", ""))

    def close(self):
        self.file.close()


class SpVoice:
    def __init__(self):
        self.Voice, self.Rate, self.Volume, self.AudioOutputStream, self.sink = VOICES[0], 0, 100, None, None

    def GetVoices(self):
        return VOICES

    def Speak(self, text, flags=0):
        """Without the flag, it returns only when all is said. A rate of 10 is three times as fast."""
        if self.AudioOutputStream and not flags & ASYNC:
            step = 2 * math.pi * (440 if self.Voice.language == "409" else 220) / RATE
            count = round(len(text.split()) * RATE / 3 / 3 ** (self.Rate / 10))
            breath = random.Random(text)
            hum = (math.sin(step * n) + breath.uniform(-0.5, 0.5) for n in range(count))
            samples = (round(each * (5000 + 3000 * math.sin(8 * math.pi * n / RATE))) for n, each in enumerate(hum))
            self.AudioOutputStream.file.writeframes(struct.pack(f"<{count}h", *samples))
        posted.append(lambda: self.sink._ISpeechVoiceEvents_StartStream(1, 0))
        posted.append(lambda: self.sink._ISpeechVoiceEvents_EndStream(1, 0))


def CreateObject(name):
    return {"sapi.spvoice": SpVoice, "sapi.spfilestream": SpFileStream}[name.lower()]()


def GetEvents(source, sink):
    source.sink = sink
