import numpy as np
import pytest

from assistant.hearing.audio import RATE
from assistant.hearing.echo_gate import EchoGate
from tests.support.sound import english, silence

BLOCK = 512


def admitted(gate, played, heard):
    """What gets through of the microphone's sound, when playback starts one second into it."""
    kept = []
    for start in range(0, len(heard) - BLOCK, BLOCK):
        if start <= RATE < start + BLOCK:
            gate.playing(played, RATE, 1.0)
            gate.stopped(1 + len(played) / RATE)
        if gate.admits(heard[start : start + BLOCK], start / RATE, (start + BLOCK) / RATE):
            kept.append(heard[start : start + BLOCK])
    return np.concatenate(kept)


@pytest.mark.parametrize("delay_seconds", [0.0, 0.3, 0.9])
def test_none_of_its_own_voice_gets_through_and_all_of_a_prompt_answer_does(delay_seconds):
    reply, answer = english("Maya asks Ben for tens."), np.full(RATE, 2.0, np.float32)
    heard = np.concatenate([silence(1 + delay_seconds), 0.3 * reply, silence(0.5), answer, silence(0.1)])
    kept = admitted(EchoGate(), reply, heard)
    assert np.array_equal(kept[kept != 0], answer)


def test_with_earphones_it_keeps_its_first_guess():
    gate, noise = EchoGate(), np.random.default_rng(0).normal(0, 0.01, 5 * RATE).astype(np.float32)
    first_guess = gate.delay_seconds
    assert len(admitted(gate, english("Maya asks Ben for tens."), noise)) > 2 * RATE
    assert gate.delay_seconds == first_guess
