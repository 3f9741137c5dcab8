"""Tells a practice game to its one real player. It names no card that they couldn't see."""

from assistant.activities.teaching.practice.cards import Cards, Hand, matching
from assistant.game.events import Ask, Book, Event, Give, GoFish, Lucky
from assistant.game.state import State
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


def told(event: Event, before: State, after: Cards, me: str) -> list[Line]:
    ask = event if isinstance(event, Ask) else before.exchange.ask if before.exchange else Ask("", None, None)
    about = {"asker": ask.asker, "player": ask.target, "rank": ask.rank, "suit": ask.suit}
    match event:
        case Ask():
            return [line("practice_asks_you", **about) if ask.target == me else wording.ask_line(ask)]
        case Give(count):
            key = "you_get" if ask.asker == me else "you_give" if ask.target == me else "they_get"
            return [line(f"practice_{key}", count=count, **about)]
        case GoFish():
            refusal = [] if ask.target == me else [line("practice_go_fish", player=ask.target)]
            return [*refusal, _draw(ask.asker, before, after, me)]
        case Lucky():
            return [
                line("lucky") if ask.asker == me else line("practice_they_were_lucky", player=ask.asker, rank=ask.rank)
            ]
        case Book(player, rank):
            return [line("practice_you_book" if player == me else "book", player=player, rank=rank)]
    return []


def _draw(asker: str, before: State, after: Cards, me: str) -> Line:
    if after.fished is None:
        return line("nothing_to_draw")
    if asker != me:
        return line("practice_they_draw", player=asker)
    suit = after.fished.suit if before.rules.is_asked_for_by_suit(after.fished.rank) else None
    return line("practice_you_draw", rank=after.fished.rank, suit=suit)
