"""NSSpeechSynthesizer, as Apple's reference describes it, on a German macOS 15, whose usual voice has no name.

A clear English voice hums at 440 Hz and any other at 220, for as long as the words would take.
"""

import numpy as np
import soundfile
from Foundation import NSObject, after, pending

RATE = 22050
VOICES = {
    "com.apple.speech.synthesis.voice.Albert": ("Albert", "en_US", 220),
    "com.apple.voice.compact.de-DE.Anna": ("Anna", "de_DE", 220),
    "com.apple.voice.compact.en-US.Samantha": ("Samantha", "en_US", 440),
}


class NSSpeechSynthesizer(NSObject):
    availableVoices = staticmethod(VOICES.keys)

    @staticmethod
    def attributesForVoice_(voice):
        return {"VoiceIdentifier": voice, "VoiceName": VOICES[voice][0], "VoiceLocaleIdentifier": VOICES[voice][1]}

    def initWithVoice_(self, voice):
        self._voice, self._rate, self._volume, self._speaking = voice or "", 175, 1.0, None
        return self

    def setDelegate_(self, delegate):
        self._delegate = delegate

    def voice(self):
        return self._voice

    def setVoice_(self, voice):
        self._voice, self._rate = voice, 175

    def rate(self):
        return self._rate

    def setRate_(self, rate):
        self._rate = rate

    def volume(self):
        return self._volume

    def setVolume_(self, volume):
        self._volume = volume

    def startSpeakingString_toURL_(self, text, url):
        """It returns at once, writes AIFF whatever the name, and tells its delegate through the run loop."""

        def finish():
            hertz = VOICES[self._voice][2] if self._voice else 220
            seconds = np.arange(round(len(text.split()) * 60 / self._rate * RATE)) / RATE
            soundfile.write(url, 0.25 * np.sin(2 * np.pi * hertz * seconds), RATE, format="AIFF")
            self._speaking = None
            self._delegate.speechSynthesizer_didFinishSpeaking_(self, True)

        self._speaking = after(0.03, finish)

    def stopSpeaking(self):
        if self._speaking:
            pending.remove(self._speaking)
            self._speaking = None
            after(0, lambda: self._delegate.speechSynthesizer_didFinishSpeaking_(self, False))
