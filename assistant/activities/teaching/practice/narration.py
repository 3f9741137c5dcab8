"""Tells a practice game to its one real player. It names no card that they couldn't see."""

from assistant.activities.teaching.practice.cards import Cards, Hand, matching
from assistant.game.events import Ask, Book, Event, Give, GoFish, Lucky
from assistant.game.state import State
from assistant.messages.characters import PITCHES
from assistant.messages.lines import Line, line
from assistant.referee.replies import wording

GROUPS_IN_A_SENTENCE = 4


def hand_lines(hand: Hand, state: State) -> list[Line]:
    """Grouped by rank, lowest first."""
    rules, groups = state.rules, []
    for rank in rules.deck:
        suits = tuple(sorted(card.suit for card in hand if card.rank == rank))
        if suits and rules.is_asked_for_by_suit(rank):
            groups.append(line("practice_held_suits", rank=rank, count=len(suits), suits=suits))
        elif suits:
            groups.append(line("practice_held", rank=rank, count=len(suits)))
    size = 1 if rules.exact_cards else GROUPS_IN_A_SENTENCE - bool(rules.pictures)
    sentences = [tuple(groups[at : at + size]) for at in range(0, len(groups), size)]
    lines = [line("practice_hand_more" if at else "practice_hand", held=each) for at, each in enumerate(sentences)]
    return lines or [line("practice_hand_empty")]


def holding(hand: Hand, ask: Ask) -> Line:
    count = len(matching(hand, ask))
    if ask.suit:
        return line("practice_have_card" if count else "practice_lack_card", rank=ask.rank, suit=ask.suit)
    return line("practice_have", rank=ask.rank, count=count)


def character_of(player: str | None, state: State) -> str | None:
    """The real player sits first, and has no voice but their own."""
    return dict(zip(state.players[1:], PITCHES, strict=False)).get(player or "")


def asking(ask: Ask, state: State, me: str) -> Line:
    if ask.asker == me:
        return wording.ask_line(ask)
    key = "practice_asks_you" if ask.target == me else "practice_asks_another"
    about = {"asker": ask.asker, "player": ask.target, "rank": ask.rank, "suit": ask.suit}
    return Line(key, about, voice=character_of(ask.asker, state))


def told(event: Event, before: State, after: Cards, me: str) -> list[Line]:
    ask = event if isinstance(event, Ask) else before.exchange.ask if before.exchange else Ask("", None, None)
    about = {"asker": ask.asker, "player": ask.target, "rank": ask.rank, "suit": ask.suit}
    askers, targets = (character_of(each, before) for each in (ask.asker, ask.target))
    match event:
        case Ask():
            return [asking(ask, before, me)]
        case Give(count):
            key = "you_get" if ask.asker == me else "you_give" if ask.target == me else "they_get"
            return [Line(f"practice_{key}", {"count": count, **about}, voice=targets or askers)]
        case GoFish():
            refusal = [Line("practice_go_fish", {"player": ask.target}, voice=targets)] if targets else []
            return [*refusal, _draw(ask.asker, before, after, me)]
        case Lucky():
            return [Line("practice_they_were_lucky", about, voice=askers) if askers else line("lucky")]
        case Book(player, rank):
            key = "practice_you_book" if player == me else "practice_they_book"
            return [Line(key, {"player": player, "rank": rank}, voice=character_of(player, before))]
    return []


def _draw(asker: str, before: State, after: Cards, me: str) -> Line:
    if after.fished is None:
        return line("nothing_to_draw")
    if asker != me:
        return line("practice_they_draw", player=asker)
    suit = after.fished.suit if before.rules.is_asked_for_by_suit(after.fished.rank) else None
    return line("practice_you_draw", rank=after.fished.rank, suit=suit)
