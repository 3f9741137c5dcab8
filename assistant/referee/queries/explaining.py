"""The answer to "Why?": the proof of a slip, or the rule that was broken."""

from assistant.game.deduction.proofs import Moment, Proof
from assistant.game.events import Book, Ruling
from assistant.messages.lines import Line, line
from assistant.referee.position import Position
from assistant.referee.replies import wording

# Children ask why about everything, so an old case is left alone.
RECENT_EVENTS = 8
MOST_RANKS_NAMED = 4


def why(position: Position) -> list[Line]:
    """Nothing if the referee has done nothing that needs a reason."""
    log, case, question = position.log, position.talk.case, position.talk.question
    lines: list[Line] = []
    if case and (case.is_open or log.length - case.at <= RECENT_EVENTS):
        if case.proof:
            lines = _proof_lines(case.proof)
        elif case.slip not in (None, "misdeal"):
            lines = [line(f"rule_{case.slip}")]
    elif ruling := _ruling_now_felt(position):
        lines = [line(f"told_{ruling.slip}", player=ruling.player, rank=ruling.rank), *wording.penalty_lines(ruling)]
    return [*lines, question.words(log.state)] if lines and question else lines


def _ruling_now_felt(position: Position) -> Ruling | None:
    state, last = position.log.state, position.log.event
    barred = (last.player, last.rank) if isinstance(last, Book) and len(state.books) - 1 in state.unscored else None
    for entry in position.log.backwards():
        if isinstance(ruling := entry.event, Ruling) and ruling.outcome == "penalty":
            costs_a_turn = ruling.slip in ("withheld", "dishonest_ask") and ruling.player in state.missing_a_turn
            if costs_a_turn or (ruling.player, ruling.rank) == barred:
                return ruling
    return None


def _proof_lines(proof: Proof) -> list[Line]:
    then, now = proof.then, proof.now
    if now is None:
        return [line("no_deal_at_all")]

    def about(key: str, moment: Moment) -> Line:
        parts = {"player": moment.player, "other": moment.other, "count": moment.count, "players": proof.players}
        suit = proof.suit if moment.deed != "asked" else None
        return line(key, rank=proof.ranks[0], suit=suit, all_ranks=proof.ranks[:MOST_RANKS_NAMED], **parts)

    match proof.reason:
        case "laid_late" if then:
            return [about("laid_late", then)]
        case "from_nowhere" | "too_few_since" | "vanished" if then:
            has_its_own_words = proof.reason == "vanished" or (proof.reason, now.deed) == ("from_nowhere", "asked")
            key = f"{proof.reason}_{now.deed}" if has_its_own_words else proof.reason
            return [about(f"then_{then.deed}", then), about(key, now)]
        case "too_many":
            return [about("too_many_claimed", now)]
        case "no_deal" | "nowhere_left" | "hand_too_small" if len(proof.ranks) > MOST_RANKS_NAMED:
            return [line("no_deal_at_all")]
        case reason:
            return [about(reason, now)]
