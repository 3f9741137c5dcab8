"""How much is said: what "say less" leaves out, and what "say more" adds."""

from dataclasses import replace

from assistant.language.phrasebook import Phrasebook
from assistant.messages.kinds import Trait
from assistant.messages.lines import Line, line
from assistant.messages.steps import Detail, Step
from assistant.referee.queries import catching_up
from assistant.referee.replies import wording


def at_detail(step: Step, detail: Detail, phrasebook: Phrasebook) -> tuple[Line, ...]:
    """The answer to a question is always given as it is."""
    if detail not in ("brief", "full") or any(said.has(Trait.QUERY) for said in step.understood):
        return step.lines
    if detail == "brief":
        knows_their_hand = "your_turn" in map(phrasebook.role_of, step.lines) and step.state and step.state.exchange
        left_out = ("optional", "hand") if knows_their_hand else ("optional",)
        kept = [said for said in step.lines if phrasebook.role_of(said) not in left_out] or step.lines
        return tuple(phrasebook.in_the_manner(said, "brief") for said in kept)
    return tuple(
        each for said in step.lines for each in (replace(said, in_full=True), *_more_about(said, step, phrasebook))
    )


def _more_about(said: Line, step: Step, phrasebook: Phrasebook) -> list[Line]:
    state = step.state
    # A part of a long reply has been cut to the length that a child can follow.
    if state is None or state.over or step.continues:
        return []
    if phrasebook.role_of(said) == "turn" and state.turn:
        count = state.hand(state.turn).exact
        return [
            *[line("hand_now", player=state.turn, count=count)] * (count is not None),
            catching_up.stock_line(state),
        ]
    books = [each for each in step.lines if phrasebook.role_of(each) == "book"]
    return [wording.score_line(state)] if books and said is books[-1] else []
