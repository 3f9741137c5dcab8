"""Chooses the short sound that opens a reply."""

from assistant.game.events import Give, GoFish
from assistant.language.phrasebook import Phrasebook
from assistant.messages.meanings import BareName, Giving, GotIt, Missed, No, Ready, Refusing, Yes
from assistant.messages.steps import Sound, Step


def sound_for(step: Step, phrasebook: Phrasebook, *, marks_turns: bool, is_voiceless: bool) -> Sound | None:
    """With no voice, a sound is the only quick sign that an ask was heard."""
    roles, meant = set(map(phrasebook.role_of, step.lines)), {said.kind for said in step.understood}
    answer = step.state.exchange.answer if step.state and step.state.exchange else None
    is_a_catch = "catch" in roles or Giving in meant
    if step.sound == "heard" and Refusing in meant and isinstance(answer, GoFish) and step.state and step.state.drawer:
        return "splash"
    if step.sound == "heard" and (GotIt in meant or (is_a_catch and isinstance(answer, Give))):
        return "catch"
    if step.sound:
        return step.sound
    if "not_understood" in roles or (step.guess and step.lines and not meant):
        return "not_understood"
    if marks_turns and roles & {"turn", "new_turn", "your_turn"} and meant <= {Missed, Yes, No, Ready, BareName}:
        return "your_turn"
    return "heard" if meant and is_voiceless else None
