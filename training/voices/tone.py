"""Finds the directions in which people's overall tone differs most, and one person's least."""

import numpy as np
from scipy.linalg import eigh

from assistant.hearing.audio import Samples
from assistant.hearing.voices.prints import tone_of
from training.voices.excerpts import Excerpts

EXCERPTS, FRAMES, DIRECTIONS, SHRINKAGE = 14_000, 160, 60, 0.02


def fitted(excerpts: Excerpts) -> dict[str, Samples]:
    mels, speakers = excerpts.batch(EXCERPTS, FRAMES)
    tones, labels = np.array([tone_of(mel) for mel in mels], float), np.array(speakers)
    usual = {speaker: tones[labels == speaker].mean(axis=0) for speaker in set(speakers)}
    own = np.array([usual[speaker] for speaker in speakers])
    within = np.cov((tones - own).T)
    within = (1 - SHRINKAGE) * within + SHRINKAGE * np.eye(len(within)) * np.trace(within) / len(within)
    directions = eigh(np.cov(own.T), within)[1][:, -DIRECTIONS:]
    return {"mean": tones.mean(axis=0).astype(np.float32), "directions": np.ascontiguousarray(directions, np.float32)}
