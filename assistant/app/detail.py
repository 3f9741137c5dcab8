"""How much is said: what "say less" leaves out, and what "say more" adds."""

from dataclasses import replace

from assistant.app.home import Detail
from assistant.language.pack import LanguagePack
from assistant.language.phrasebook import Line, line
from assistant.referee import catching_up, queries, wording
from assistant.referee.step import Step

_NOT_NEEDED = {"lucky", "cheer_catch", "cheer_book", "cheer_fish", "practice_they_draw", "carrying_on"}
_HAND = {"practice_hand", "practice_hand_more"}


def at_detail(step: Step, detail: Detail, pack: LanguagePack) -> tuple[Line, ...]:
    """The answer to a question is always given as it is."""
    if detail == "usual" or any(said.name in queries.QUERIES for said in step.understood):
        return step.lines
    if detail == "brief":
        keys = {said.key for said in step.lines}
        left_out = _NOT_NEEDED | (
            _HAND if "practice_your_turn" in keys and step.state and step.state.exchange else set()
        )
        kept = [said for said in step.lines if said.key not in left_out] or step.lines
        return tuple(_briefly(said, pack) for said in kept)
    return tuple(each for said in step.lines for each in (replace(said, in_full=True), *_more_about(said, step)))


def _briefly(said: Line, pack: LanguagePack) -> Line:
    return replace(said, key=key) if (key := f"brief_{said.key}") in pack.replies.replies else said


def _more_about(said: Line, step: Step) -> list[Line]:
    state = step.state
    if state is None or state.over:
        return []
    if said.key == "turn" and state.turn:
        count = state.hand(state.turn).exact
        return [
            *[line("hand_now", player=state.turn, count=count)] * (count is not None),
            catching_up.stock_line(state),
        ]
    books = [each for each in step.lines if each.key in ("book", "another_book")]
    return [wording.score_line(state)] if books and said is books[-1] else []
