"""The referee as a pure function: from a position and an observation, to the positions that may follow."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from assistant.game.sightings import Sighting
from assistant.messages.kinds import Meaning, Trait
from assistant.messages.lines import Line, line
from assistant.messages.meanings import (
    Asking,
    BareName,
    Control,
    Correction,
    Ending,
    Laying,
    LeadIn,
    No,
    NotThat,
    Okay,
    Query,
    Score,
    Scrap,
    WhoseTurn,
    Yes,
)
from assistant.messages.observations import Observation, Reading, Seen, Utterance
from assistant.messages.steps import Flag, Manner, Sound
from assistant.referee import doubts, endings
from assistant.referee.beliefs.clues import Asked
from assistant.referee.draft import Circumstances, Draft, MissedTheAsk
from assistant.referee.follow_up import after_silence, follow_up
from assistant.referee.interruptions import DoesNotFit, Interruption, Mode, interruption
from assistant.referee.likelihood import likeliest_first
from assistant.referee.moves import limits
from assistant.referee.moves.asks import latest_ask
from assistant.referee.moves.dispatch import act_on
from assistant.referee.moves.sightings import dismissing, take_in
from assistant.referee.outcomes import NotHeard
from assistant.referee.position import Position
from assistant.referee.queries import answering, guidance
from assistant.referee.questions.missing_parts import MissingPart, WhichRank
from assistant.referee.replies import composing, retelling, wording
from assistant.referee.replies.going_back import cards_going_back, draw_going_back
from assistant.referee.slips import suspicions

FRAGMENT_SECONDS, REPEAT_SECONDS = 10.0, 4.0
MISSES_BEFORE_SPELLING_OUT = 2
# The odds that game talk which made no sense was an ask.
GARBLED_ASK = 0.02
MAX_TIMES_A_QUESTION_IS_REPEATED = 4
MOST_MOVES_RETOLD = 2


@dataclass(frozen=True)
class Result:
    position: Position
    reply: Sequence[Line] = ()
    understood: Sequence[Meaning] = ()
    sound: Sound | None = None
    flags: Sequence[Flag] = ()
    # The speaker may be about to add what the referee would ask for.
    half_heard: bool = False
    # Of the reading that led here.
    log_probability: float = 0.0
    # It makes sense only if another utterance was lost just before it.
    is_far_fetched: bool = False


def observe(position: Position, observation: Observation, manner: Manner) -> Iterator[Result]:
    """One result for each reading that fits, best first. If none does, there is one in which nothing was meant."""
    match observation:
        case Utterance():
            results = _heard(position, observation, manner)
        case Seen(sightings):
            results = iter([_seen(Draft(position, Circumstances(manner)), sightings)])
        case _:
            results = iter([_after_a_silence(position, manner)])
    return map(remembering_its_reply, results)


def remembering_its_reply(result: Result) -> Result:
    return replace(result, position=result.position.minding(last_reply=tuple(result.reply))) if result.reply else result


def _heard(position: Position, utterance: Utterance, manner: Manner) -> Iterator[Result]:
    attention, began = position.attention, utterance.start_seconds
    fragment = attention.fragment if began <= attention.fragment_until_seconds else None
    # Whoever confirms a move, or tells of another's, needn't be the one who made it.
    meant = utterance.meant
    is_of_another = meant.parts.get("pronoun") or (position.talk.question and meant.is_a(Yes, Okay))
    straight_after, sounds_like = 0 < began <= attention.repeats_until_seconds, utterance.sounds_like
    circumstances = Circumstances(
        manner, fragment, utterance.is_early, straight_after, attention.unclear, () if is_of_another else sounds_like
    )
    position = position.minding(silences=0, fragment=fragment, repeats_until_seconds=-1.0, was_a_request=False)
    if attention.was_a_request and not position.talk.question and utterance.meant.is_a(Yes, No, Okay):
        utterance = replace(utterance, readings=())
    has_fitted, missed_the_ask, last_resorts = False, False, []
    for reading in likeliest_first(utterance, position):
        spoken = replace(
            reading, meanings=tuple(each.with_parts(speaker=utterance.speaker) for each in reading.meanings)
        )
        try:
            result = _Hearing(utterance, circumstances).take(position, spoken)
        except DoesNotFit as misfit:
            missed_the_ask |= isinstance(misfit, MissedTheAsk) and reading.is_sure
            if circumstances.straight_after:
                position = position.minding(repeats_until_seconds=utterance.end_seconds + REPEAT_SECONDS)
            continue
        has_fitted, result = True, replace(result, log_probability=reading.log_probability)
        if result.is_far_fetched:
            last_resorts.append(result)
        else:
            yield result
    yield from sorted(last_resorts, key=lambda result: not result.understood)
    if has_fitted:
        return
    if position.is_in_play and missed_the_ask and not position.talk.question:
        yield _missed(position, line("missed_the_ask", player=position.state.possible_turns[0]), circumstances)
    elif position.is_in_play and utterance.garbled:
        addressed = _with_fragment(position, utterance.addressed, utterance) if utterance.addressed else position
        yield _missed(addressed, line("not_heard"), circumstances)
    else:
        unclear = (*attention.unclear[-1:], utterance.speaker)
        yield Result(position.minding(unclear=unclear, was_a_request=utterance.is_a_request))


def _seen(draft: Draft, sightings: Sequence[Sighting]) -> Result:
    position = draft.start
    if position.is_in_play:
        take_in(draft, sightings)
    if draft.understood or draft.has_new_question:
        return _committed(draft, position)
    # Nothing has happened that could be undone.
    draft.remember(after_bare_no=position.talk.after_bare_no)
    return _in_passing(draft)


def _after_a_silence(position: Position, manner: Manner) -> Result:
    silences, fragment = position.attention.silences + 1, position.attention.fragment
    position = position.minding(
        silences=silences, repeats_until_seconds=-1.0, fragment=None if silences > 1 else fragment
    )
    if not position.is_in_play:
        return Result(position)
    if not after_silence(draft := Draft(position, Circumstances(manner))):
        said = [composing.words_for(each, draft.state) for each in draft.outcomes]
        draft.outcomes.clear()
        result = _in_passing(draft)
        return replace(result, reply=[*result.reply, *said])
    follow_up(draft)
    reply = composing.reply_to(draft)
    return Result(draft.position, reply, sound="win" if draft.position.has_a_result else None)


def _in_passing(draft: Draft) -> Result:
    """There is no move to undo, but a new clue may have changed its mind about an earlier one."""
    if draft.account is draft.start.account or not draft.start.is_in_play:
        return Result(draft.position)
    if draft.state.over:
        follow_up(draft)
    reply = composing.reply_to(draft)
    return Result(draft.position, reply, sound="win" if draft.position.has_a_result else None)


def _committed(draft: Draft, earlier: Position) -> Result:
    suspicions.notice(draft)
    follow_up(draft)
    reply = composing.reply_to(draft)
    position = replace(earlier, account=draft.account, talk=draft.talk, mode=draft.mode, earlier=earlier)
    half_heard = bool(draft.has_new_question and draft.question and draft.question.may_be_forestalled)
    sound = (
        "win"
        if position.has_a_result and not (earlier.has_a_result and earlier.state.score == position.state.score)
        else draft.sound
    )
    return Result(
        position.minding(fragment=None, unclear=(), undone=()),
        reply,
        draft.understood,
        sound,
        draft.flags,
        half_heard,
    )


def _missed(position: Position, apology: Line, circumstances: Circumstances) -> Result:
    """Game talk that couldn't be made out. After two of them, it asks for one piece at a time."""
    if not (circumstances.manner.checks_its_hearing or position.talk.question):
        # It was probably an ask, which the answer will show.
        draft = Draft(position, circumstances, odds=GARBLED_ASK)
        if not position.state.ask:
            draft.tell(Asked())
        return _in_passing(draft)
    position = position.minding(misses=(misses := position.attention.misses + 1))
    if question := position.talk.question:
        return Result(position, [] if misses > MAX_TIMES_A_QUESTION_IS_REPEATED else [question.words(position.state)])
    if misses < MISSES_BEFORE_SPELLING_OUT or position.state.ask:
        return Result(position, [apology])
    (draft := Draft(position, circumstances)).put(WhichRank(position.attention.fragment or Asking()))
    return _committed(draft, position)


def _with_fragment(position: Position, player: str | None, utterance: Utterance) -> Position:
    so_far = position.attention.fragment
    fragment = Asking(player or (so_far.player if so_far else None))
    return position.minding(fragment=fragment, fragment_until_seconds=utterance.end_seconds + FRAGMENT_SECONDS)


@dataclass(frozen=True)
class _Hearing:
    """Tries readings of one utterance. Each method raises DoesNotFit for one that makes no sense there."""

    utterance: Utterance
    circumstances: Circumstances

    def take(self, position: Position, reading: Reading) -> Result:
        if position.mode in (Mode.FINISHED, Mode.GOING_AGAIN) and endings.corrects_a_result(reading):
            position = replace(position, mode=Mode.PLAYING)
        if position.mode is Mode.PLAYING and position.has_a_result and (result := _after_the_end(position, reading)):
            return result
        is_asked_in_a_pause = position.mode is Mode.PAUSED and reading.is_sure
        if is_asked_in_a_pause and reading.first.is_a(Score, WhoseTurn, Query.CARDS_LEFT):
            return Result(position, answering.answer(position, reading.first), [reading.first])
        if is_asked_in_a_pause and (reply := guidance.while_paused(reading.first, position.state.rules, position)):
            return Result(position, reply, [reading.first])
        if change := interruption(position.mode, reading):
            return _interrupted(position.minding(timed_at_seconds=None), change)
        first, *rest = reading.meanings
        if first is Control.WRONG:
            if position.talk.after_bare_no and position.undone().talk.question:
                # "No... that's wrong" is one answer, which has been taken already.
                raise DoesNotFit
            first = No() if position.talk.question and position.talk.question.is_a_check else Control.UNDO
        confirms_an_undo = doubts.is_being_checked(position, Control.UNDO) and first.is_a(Control.UNDO, Yes, Okay)
        if (first is Control.UNDO and reading.is_sure) or confirms_an_undo:
            return self._undo(position, rest)
        if first is Control.REDO and reading.is_sure:
            return _redone(position)
        ask = position.state.ask
        completes_the_ask = isinstance(first, BareName) and ask and not ask.target and first.player != ask.asker
        if (
            first.is_a(BareName, LeadIn)
            and not completes_the_ask
            and position.expects in ("ask", "reply")
            and reading.is_sure
        ):
            return Result(_with_fragment(position, first.player, self.utterance))
        queries = [each for each in (first, *rest) if each.has(Trait.QUERY)]
        not_moves = (Control.NEVER_MIND, Control.REPEAT, Control.PAUSE, Control.STOP)
        if moves := tuple(each for each in (first, *rest) if not (each.has(Trait.QUERY) or each.is_a(*not_moves))):
            result = self._moves(position, replace(reading, meanings=moves))
        elif first is Control.NEVER_MIND and reading.is_sure:
            result = _never_mind(Draft(position, self.circumstances, understood=[first]), self.utterance)
        elif queries:
            result = Result(position)
        elif first is Control.REPEAT:
            result = Result(position, position.attention.last_reply, [first])
        else:
            raise DoesNotFit
        return _with_answers(result, queries) if queries else result

    def _moves(self, position: Position, reading: Reading) -> Result:
        draft, first = None, reading.first
        if position.talk.after_bare_no and (first.is_a(Correction, NotThat) or first.lead == "correction"):
            with suppress(DoesNotFit):
                draft = self._tried(position.undone(), reading)
                # The "no" never happened, but any cards that it moved must go back.
                draft.start, draft.has_gone_back, position = position, True, position.undone()
        draft = draft or self._tried(position, reading)
        draft.understood = [each for each in draft.understood if each is not Scrap.CHATTER]
        if not (draft.understood or draft.has_new_question):
            unmoved = Draft(position, self.circumstances)
            unmoved.account = draft.account
            return replace(_in_passing(unmoved), is_far_fetched=True)
        now, then = self.utterance.end_seconds, position.attention.timed_at_seconds
        limits.time_passes(draft, 0.0 if then is None else max(0.0, now - then))
        draft.remember(after_bare_no=[each.kind for each in reading.meanings] == [No])
        misses = (
            position.attention.misses + 1 if draft.has(NotHeard) else position.attention.misses * bool(draft.question)
        )
        if draft.has(NotHeard) and misses >= MISSES_BEFORE_SPELLING_OUT and not draft.state.ask:
            draft.outcomes.clear()
            draft.put(WhichRank(Asking()))
        if doubts.is_only_a_guess(draft):
            draft.understood.clear()
        result = _committed(
            draft,
            position.minding(misses=misses, repeats_until_seconds=now + REPEAT_SECONDS, timed_at_seconds=now or None),
        )
        is_far_fetched = (
            draft.account is not position.account and draft.belief.lost > 0 and not reading.first.is_a(Asking, Laying)
        )
        return replace(result, is_far_fetched=is_far_fetched and not draft.is_correction)

    def _tried(self, position: Position, reading: Reading) -> Draft:
        odds = math.exp(reading.log_probability)
        draft = Draft(position, self.circumstances, odds=odds if reading.is_sure else 1.0)
        if reading.first is Control.UNDO:
            draft.understood.append(Control.UNDO)
        else:
            act_on(draft, reading.meanings)
        if reading.is_sure or Scrap.CHATTER in draft.understood[:1]:
            return draft if reading.is_sure else Draft(position, self.circumstances)
        if checked := doubts.checked_first(draft):
            return checked
        act_on(draft := Draft(position, self.circumstances, odds=odds), reading.meanings)
        return draft

    def _undo(self, position: Position, rest: Sequence[Meaning]) -> Result:
        position, reply = _before_questions_about_undo(position), [line("nothing_to_undo")]
        if position.earlier:
            undone, position = position, dismissing(position, _before_questions_about_undo(position.undone()))
            position = position.minding(undone=(*position.attention.undone, undone))
            reply = [line("undone"), *cards_going_back(undone, position, with_books=True)]
            reply += draw_going_back(undone, position) if self.circumstances.manner.reads_back else []
        position = position.minding(misses=0, fragment=None)
        if rest:
            with suppress(DoesNotFit):
                then = self.take(position, Reading(tuple(rest)))
                return replace(
                    then, reply=[*reply, *then.reply], understood=[Control.UNDO, *then.understood], half_heard=False
                )
        if (told := position.talk.told) and not position.talk.question:
            position = replace(position, talk=replace(position.talk, told=replace(told, turn=position.state.turn)))
        return Result(position, [*reply, *wording.standing(position)], [Control.UNDO])


def _redone(position: Position) -> Result:
    if not position.attention.undone:
        return Result(position, [line("nothing_to_redo")], [Control.REDO])
    *rest, later = position.attention.undone
    later = replace(later, mode=position.mode, attention=replace(position.attention, undone=tuple(rest)))
    entries = later.log.entries_after(later.log.shared_length(position.log))[-MOST_MOVES_RETOLD:]
    standing = wording.standing(later)
    moves = [said for entry in entries for said in retelling.retold(entry) if said not in standing]
    return Result(later, [line("redone"), *moves, *standing], [Control.REDO])


def _before_questions_about_undo(position: Position) -> Position:
    """To go back to "Shall I take that back?" would leave the table undoing for ever."""
    while position.earlier and doubts.is_being_checked(position, Control.UNDO):
        position = position.undone()
    return position


def _with_answers(result: Result, queries: Sequence[Meaning]) -> Result:
    reply, understood = list(result.reply), list(result.understood)
    for query in queries:
        with suppress(DoesNotFit):
            reply += [each for each in answering.answer(result.position, query) if each not in reply]
            understood.append(query)
    if not (understood or reply):
        raise DoesNotFit
    return replace(result, reply=reply, understood=understood, half_heard=False)


def _never_mind(draft: Draft, utterance: Utterance) -> Result:
    """It drops the referee's question. With none, or one about the ask itself, it withdraws an unanswered ask."""
    position, question, ask, entry = draft.start, draft.question, draft.state.ask, latest_ask(draft.log)
    is_a_shrug = any(reading.first is Scrap.DONT_KNOW for reading in utterance.readings)
    is_the_askers = ask is not None and utterance.speaker in (None, ask.asker) and not is_a_shrug
    withdraws = (
        entry
        and is_the_askers
        and (question is None or (isinstance(question, MissingPart) and question.clue == entry.clue))
    )
    if position.has_a_result or not (question or withdraws):
        raise DoesNotFit
    if entry and withdraws:
        draft.go_back_to(entry.length - 1)
    draft.close_question()
    draft.close_case()
    draft.say("dropped")
    return _committed(draft, position.minding(misses=0))


def _interrupted(position: Position, change: Interruption) -> Result:
    position = replace(position, mode=change.mode)
    if change.mode is Mode.STOPPED:
        return Result(position, [wording.score_line(position.state), line("stopped")], [change.understood])
    if change.understood is Scrap.CHATTER:
        return Result(position, [line("plain_yes_or_no"), change.mode.announcement])
    standing = wording.standing(position) if change.mode is Mode.PLAYING else []
    return Result(position, [change.mode.announcement, *standing], [change.understood])


def _after_the_end(position: Position, reading: Reading) -> Result | None:
    if not reading.is_sure:
        raise DoesNotFit
    match said := reading.first:
        case Control.PLAY_AGAIN | Ending.NEW_GAME | Yes() | Okay():
            return Result(replace(position, mode=Mode.GOING_AGAIN), [], [Yes()])
        case No(goes_on=goes_on) if goes_on or len(reading.meanings) > 1:
            # It may be the result that they object to, and leaving would close the microphone.
            return Result(position, [line("is_it_the_result"), line("play_again")])
        case Control.STOP | No() | Control.NEVER_MIND:
            return Result(replace(position, mode=Mode.FINISHED), [line("goodbye")], [said])
    return None
