"""Tells a player's word from a piece of the referee's own reply that got past the echo canceller."""

from assistant.devices.local.playback import Playback
from assistant.hearing.audio import Clip
from assistant.hearing.listener import Listener
from assistant.messages.observations import Utterance


def is_own_voice(voice: Playback, listener: Listener, clip: Clip, utterance: Utterance) -> bool:
    """If it is, the listener is told to have the canceller prove itself again."""
    if not (listener.canceller and voice.ends_with_its_echo(clip)):
        return False
    if voice.is_like_the_reply(clip, utterance):
        listener.distrust()
        return True
    # What a canceller lets through is mangled, and may be like nothing, or like another word: "starts" is "stop".
    # It may be a cough too, so it isn't held against the canceller.
    if is_a_scrap := not (listener.has_settled and any(reading.is_sure for reading in utterance.readings)):
        listener.doubt()
    return is_a_scrap
