"""Chooses the short sound that opens a reply."""

from assistant.game.events import Give, GoFish
from assistant.referee.step import Sound, Step

_NOT_UNDERSTOOD = {"not_heard", "missed_the_ask", "names_not_heard"}
_NEW_TURN = {"turn", "starts", "draw_then_ask", "redraw_then_ask", "practice_your_turn"}


def sound_for(step: Step, *, marks_turns: bool, is_voiceless: bool) -> Sound | None:
    """With no voice, a sound is the only quick sign that an ask was heard."""
    keys, meant = {said.key for said in step.lines}, {said.name for said in step.understood}
    answer = step.state.exchange.answer if step.state and step.state.exchange else None
    if step.sound == "heard" and "go_fish" in meant and isinstance(answer, GoFish) and step.state and step.state.drawer:
        return "splash"
    if step.sound == "heard" and ("lucky" in meant or ("caught" in keys and isinstance(answer, Give))):
        return "catch"
    if step.sound:
        return step.sound
    if keys & _NOT_UNDERSTOOD or (step.guess and keys and not meant):
        return "not_understood"
    if marks_turns and keys & _NEW_TURN and meant <= {"miss", "yes", "no", "ready", "player"}:
        return "your_turn"
    return "heard" if meant and is_voiceless else None
