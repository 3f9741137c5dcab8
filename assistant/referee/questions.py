"""Answers to the referee's own questions."""

from dataclasses import replace

from assistant.game.events import HandIs, TurnIs
from assistant.language.intents import Intent
from assistant.referee import answers, reports, verdicts
from assistant.referee.draft import DoesNotFit, Draft
from assistant.referee.position import Question

_ANSWERS_TO_AN_ASK = {"go_fish", "give", "count", "yes", "no"}
_AFTER_A_DRAW = {"lucky", "drew", "miss"}
# Whole sentences that answer "who?" about a move: "that book is Ben's" for a book.
_NAMES_THE_PLAYER = {("book_is", "book"), ("book_is", "book_is"), ("turn_is", "ask")}


def respond(draft: Draft, question: Question, said: Intent) -> Intent | None:
    """What was meant, if this answers the question or must wait for it. None if it is a move that plays past it."""
    if question.kind in verdicts.KINDS and not question.checks_an_ask:
        return None
    if question.checks_an_ask and question.about and said.name == "report" and said.slip == "out_of_turn":
        _out_of_turn(draft, question, question.about, said.player or question.about.asker)
        return said
    if meant := _fill_in(draft, question, said) or _amend(draft, question, said):
        return meant
    if said.name == "no" and question.about and (question.kind, question.about.name) == ("player", "leave"):
        # "Who's leaving?" "No!"
        draft.close_question()
        draft.say("dropped")
        return said
    takes_yes_or_no = question.expects == "yes_no" and question.kind != "slip"
    if takes_yes_or_no and not draft.circumstances.early and (meant := _yes_or_no(draft, question, said)):
        return meant
    if question.checks_an_ask and (said.name in _ANSWERS_TO_AN_ASK or (question.held and said.name in _AFTER_A_DRAW)):
        return _hold(draft, question, said)
    return None


def _settle(draft: Draft, question: Question, *moves: Intent) -> None:
    draft.close_question()
    draft.queued[:0] = [*moves, *question.held]


def _fill_in(draft: Draft, question: Question, said: Intent) -> Intent | None:
    fills = {"rank": _fill_in_rank, "suit": _fill_in_suit, "count": _fill_in_count, "player": _fill_in_player}
    fill = fills.get(question.expects)
    return fill(draft, question, question.about, said) if fill and question.about else None


def _fill_in_rank(draft: Draft, question: Question, about: Intent, said: Intent) -> Intent | None:
    if said.name in ("rank", "ranks", "correct") and said.rank:
        _settle(draft, question, replace(about, rank=said.rank, suit=said.suit, player=said.player or about.player))
        return Intent("rank", rank=said.rank)
    if said.name == "player" and about.name == "ask" and not about.player:
        # The pieces of an ask may come in either order.
        draft.put(replace(question, about=replace(about, player=said.player)))
        return said
    return None


def _fill_in_suit(draft: Draft, question: Question, about: Intent, said: Intent) -> Intent | None:
    if said.name not in ("suit", "rank", "correct") or not said.suit:
        return None
    _settle(draft, question, replace(about, suit=said.suit, rank=said.rank or about.rank))
    return Intent("suit", suit=said.suit)


def _fill_in_count(draft: Draft, question: Question, about: Intent, said: Intent) -> Intent | None:
    is_a_count = said.name in ("count", "correct") or (said.name in ("give", "had") and about.name == "restore")
    if is_a_count and said.count:
        _settle(draft, question, replace(about, count=said.count))
        return Intent("count", count=said.count)
    if about.name == "give" and said.name in ("no", "go_fish") and not draft.circumstances.early:
        _settle(draft, question, Intent("go_fish", lead="correction"))
        return Intent("go_fish")
    return None


def _fill_in_player(draft: Draft, question: Question, about: Intent, said: Intent) -> Intent | None:
    player = said.player or (said.speaker if said.name in ("whose", "book_is", "turn_is") else None)
    names_someone = said.name in ("player", "whose", "correct") or (said.name, about.name) in _NAMES_THE_PLAYER
    if not names_someone or not player or said.rank not in (None, about.rank):
        return None
    if question.kind == "asker" and question.player:
        _out_of_turn(draft, question, about, player)
        return Intent("player", player=player)
    if question.kind == "asker":
        draft.record(TurnIs(player))
        _settle(draft, question, replace(about, asker=player))
        return Intent("player", player=player)

    def claimed(held: Intent) -> Intent:
        """Books called in one breath are all one player's."""
        return replace(held, player=held.player or player) if held.name == "book" and not held.seen else held

    _settle(draft, replace(question, held=tuple(map(claimed, question.held))), replace(about, player=player))
    return Intent("player", player=player)


def _amend(draft: Draft, question: Question, said: Intent) -> Intent | None:
    """The move in question, said again in full or put right."""
    about = question.about
    if about is None or about.name not in ("ask", "book", "give") or question.kind == "count":
        return None
    is_correction = said.name in ("correct", "ranks") or (said.name == about.name and said.lead in ("no", "correction"))
    if said.name == about.name and not is_correction:
        parts = ((said.rank, about.rank), (said.suit, about.suit), (said.player, about.player))
        agrees = all(None in pair or pair[0] == pair[1] for pair in parts)
        if not agrees or said.count != about.count or (said.speaker and about.speaker not in (None, said.speaker)):
            return None
        if question.kind in ("turn", "had_any", "slip"):
            draft.put(question)
            return said
        draft.insisting = question.kind == "guess"
    elif not is_correction or question.kind == "lay" or bool(said.count) != (about.name == "give"):
        return None
    amended = replace(
        about,
        player=said.player or about.player,
        rank=said.rank or about.rank,
        suit=said.suit or about.suit,
        count=said.count or about.count,
        asker=said.asker or about.asker,
        seen=said.seen or about.seen,
        speaker=said.speaker if said.name == about.name and said.speaker else about.speaker,
    )
    if question.kind == "lay":
        # Naming one of the last books says nothing of the others.
        question = replace(question, held=())
    _settle(draft, question, amended)
    return amended


def _hold(draft: Draft, question: Question, said: Intent) -> Intent:
    """The one asked didn't wait for the referee, so their answer waits for the ask."""
    meant = said
    if said.name in ("no", "go_fish"):
        meant = Intent("go_fish")
    elif said.name in _ANSWERS_TO_AN_ASK:
        meant = Intent("give", count=said.count)
    question, about = replace(question, held=(*question.held, meant)), question.about
    if about and question.kind == "player" and said.speaker not in (None, about.asker, draft.state.turn):
        _settle(draft, question, replace(about, player=said.speaker))
    else:
        draft.put(question)
    return meant


def _yes_or_no(draft: Draft, question: Question, said: Intent) -> Intent | None:
    if question.kind == "cards_left":
        return _cards_left(draft, question, said)
    if question.kind == "had_any" and said.name in ("give", "count") and not question.held and said.lead == "yes":
        _had_any(draft, question, said)
        return Intent("give", count=said.count)
    agreeing = ("yes", "okay", "ready") if question.kind == "lay" else ("yes", "okay")
    if said.name not in (*agreeing, "no"):
        if said.lead != "yes" or question.kind in ("lay", "last_books", "play_again"):
            return None
        # "Yes. Go fish!" answers the question, and then the ask.
        question = replace(question, held=(*question.held, replace(said, lead=None)))
    is_yes = said.name != "no" and (said.name in agreeing or said.lead == "yes")
    match question.kind:
        case "guess":
            _guess(draft, question, is_yes)
        case "turn":
            _turn(draft, question, is_yes)
        case "had_any":
            _had_any(draft, question, Intent("yes" if is_yes else "no"))
        case "lay" if is_yes and question.about:
            draft.insisting = True
            _settle(draft, question, question.about)
        case "last_books" if is_yes:
            _settle(draft, question, Intent("book"))
        case "lay" | "last_books":
            draft.close_question()
            draft.names_the_turn = True
        case _:
            raise DoesNotFit
    return Intent("yes" if is_yes else "no")


def _guess(draft: Draft, question: Question, is_yes: bool) -> None:
    about = question.about or Intent("")
    if is_yes:
        draft.insisting = True
        _settle(draft, question, about)
        draft.remember(question=question.earlier)
    elif question.earlier:
        draft.put(replace(question.earlier, held=(*question.earlier.held, *question.held)))
    elif about.name == "ask" and question.held:
        draft.put(Question("rank", replace(about, rank=None), held=question.held))
    elif about.name == "lucky" and draft.state.drawer and draft.state.rules.exact_cards:
        _settle(draft, question, Intent("miss"))
    elif about.name == "give" and about.count and not draft.state.ask:
        draft.put(Question("count", replace(about, count=None)))
    else:
        draft.close_question()
        draft.say("dropped" if about.name == "correct" or about.seen or about.text else "not_heard")


def _turn(draft: Draft, question: Question, is_yes: bool) -> None:
    """The ask was put to the player whose turn it seemed to be, or came from the one who has just drawn."""
    state, about, player = draft.state, question.about or Intent("ask"), question.player or ""
    others = [other for other in state.seated if other != player]
    if is_yes and about.player != player:
        answers.keep_turn(draft, player)
        _settle(draft, question, replace(about, asker=player))
    elif is_yes or player not in state.possible_turns:
        _out_of_turn(draft, question, about, about.asker)
    elif len(others) == 1:
        draft.record(TurnIs(others[0]))
        _settle(draft, question, replace(about, asker=others[0]))
    else:
        draft.put(replace(question, kind="asker", player=None, charge=None))


def _out_of_turn(draft: Draft, question: Question, ask: Intent, asker: str | None) -> None:
    """If it turns out that the rightful player asked after all, it was the name that was misheard."""
    state = draft.state
    others = [other for other in state.seated if other not in state.possible_turns]
    asker = asker or (others[0] if len(state.seated) == 2 and others else None)
    if asker is None:
        draft.put(replace(question, kind="asker", player=state.possible_turns[0]))
    elif asker in state.possible_turns:
        _settle(draft, question, replace(ask, asker=asker))
    else:
        reports.out_of_turn_ask(draft, ask, asker, question.held)
        if question.charge and question.charge.player:
            # It was flagged when the ask was heard.
            draft.flags.clear()


def _had_any(draft: Draft, question: Question, answer: Intent) -> None:
    about = question.about or Intent("ask")
    if answer.name == "no":
        answers.record_go_fish(draft)
        _settle(draft, question, about)
    elif about.name == "ask":
        answers.record_handover(draft, answer.count)
        _settle(draft, question, about)
    else:
        _settle(draft, question, Intent("give", count=answer.count))


def _cards_left(draft: Draft, question: Question, said: Intent) -> Intent | None:
    player = question.player or ""
    if said.name in ("yes", "give", "count"):
        count = said.count
    elif said.name in ("no", "go_fish", "no_cards"):
        count = 0
    elif said.name == "hand_is" and (said.player or said.speaker) in (None, player):
        count = said.count
    else:
        return None
    draft.record(HandIs(player, count))
    draft.close_question()
    draft.remember(waiting_for_draw=False)
    draft.sound, draft.names_the_turn = "heard", True
    return Intent("count", count=count) if count else Intent("no" if count == 0 else "yes")
