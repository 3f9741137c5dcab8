"""What is said in private: about each card that is shown, and about each move that touches the hand."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from assistant.game.events import Book, GoFish
from assistant.game.log import Log
from assistant.game.rules import Rules
from assistant.game.sightings import Face, Glimpse
from assistant.messages.lines import Line, line
from assistant.messages.meanings import MyHand
from assistant.messages.steps import Sound
from assistant.private_hand import fans, recalling
from assistant.private_hand.holding import Holding, ShownCards, Slot, handover_in
from assistant.private_hand.places import ordinals, with_only_sure_places
from assistant.private_hand.rearranging import rearranging
from assistant.private_hand.rewinding import still_true
from assistant.private_hand.slips import slip_in
from assistant.referee.position import Position
from assistant.referee.queries.moments import moment_in


class PrivateReply(NamedTuple):
    lines: tuple[Line, ...] = ()
    sound: Sound | None = None


class PrivateHand:
    def __init__(self, player: str, position: Position, shown: ShownCards | None = None) -> None:
        self.player, self._position, log = player, position, position.log
        self.shown = still_true(shown or ShownCards(), player, log, log) or ShownCards(log.length)
        self.holding = Holding.at(position, player, self.shown)
        self._drawn: dict[int, str] = {}

    @property
    def wants_a_card(self) -> bool:
        return bool(self.holding.unread or not self.holding.is_sure) and not self._position.log.state.over

    @property
    def _rules(self) -> Rules:
        return self._position.log.state.rules

    def opening(self) -> PrivateReply:
        if self.holding.unread == len(self.holding.slots) > 1:
            return PrivateReply((line("private_show_all", count=self.holding.unread),))
        return self._reply([*recalling.by_rank(self.holding, self._rules), *self._what_is_due()], prompts=True)

    def reminder(self) -> PrivateReply:
        state = self._position.log.state
        return PrivateReply() if state.over or self.player not in state.seated else self._reply(self._what_is_due())

    def start_again(self) -> PrivateReply:
        self._forget()
        return PrivateReply((line("private_show_again", count=self.holding.unread),))

    def muddle(self) -> PrivateReply:
        """It still knows what the cards are, but not where."""
        if self.holding.unread or len(self.holding.slots) < 2:
            return self.start_again()
        self.shown.is_muddled = True
        return self._reply([], prompts=True)

    def follow(self, position: Position) -> PrivateReply:
        before, held_before, self._position = self._position, self.holding, position
        if position == before:
            return PrivateReply()
        log, state = position.log, position.log.state
        kept, shared = still_true(self.shown, self.player, before.log, log), log.shared_length(before.log)
        self.shown = kept or ShownCards(log.length)
        self._drawn = {length: rank for length, rank in self._drawn.items() if length <= shared}
        self._refresh()
        if state.over or self.player not in state.seated:
            return PrivateReply()
        if kept is None:
            return self.opening() if len(self.holding.slots) > 1 else self.start_again()
        if self.holding.recounts != held_before.recounts:
            return self._after_a_recount(held_before)
        if self.holding.unread == len(self.holding.slots) > 1 and not held_before.unread:
            return self.opening()
        lines = rearranging(held_before, self.holding, before.log.state)
        lines = lines if held_before.is_sure else with_only_sure_places(lines, held_before.sure_places)
        slip = slip_in(self.holding, state, log.event) if log.length > shared == before.log.length else None
        if slip and not lines:
            return self._reply([slip], "not_understood")
        for entry in log.entries_after(shared):
            lines += self._what_was_handed(entry, held_before)
        moment = moment_in(position)
        has_moved_on = moment != moment_in(before) or log is not before.log
        has_changed = self.holding.slots != held_before.slots
        is_new_turn = moment == (self.player, "ask") and moment_in(before).player != self.player
        if is_new_turn and not (self.holding.unread or self._books()):
            lines += recalling.by_rank(self.holding, self._rules)
        if has_moved_on and (moment.player == self.player or has_changed):
            lines += self._what_is_due()
        elif state.ask != before.log.state.ask:
            lines += self._if_she_is_the_one()
        return self._reply(lines, "your_turn" if is_new_turn else None, prompts=has_changed or is_new_turn)

    def see(self, glimpse: Glimpse) -> PrivateReply:
        if glimpse.fan:
            return self._see_a_fan(glimpse)
        if glimpse.rank is None:
            return PrivateReply(
                (line(f"held_{glimpse.hint}"),), "not_understood" if glimpse.hint == "not_sure" else None
            )
        rank, suit, state = glimpse.rank, glimpse.suit, self._position.log.state
        is_starting_again = self.shown.is_muddled and bool(self.holding.places_of(rank, suit))
        if is_starting_again:
            self._forget()
        holding = self.holding
        # A card with no suit may have a twin, so it is taken for a new one whenever there is room for one.
        if (places := holding.places_of(rank, suit)) and (suit or not holding.has_room_for(rank)):
            again = line("private_again", rank=rank, suit=suit, places=ordinals(places))
            return self._reply([again, *self._still_to_show(rank)])
        if self._position.log.event == Book(self.player, rank) and not (holding.unread and state.in_play(rank)):
            return PrivateReply((line("private_in_book", rank=rank, suit=suit),), "heard")
        slot = holding.slot_for((rank, suit), state.hand_before_drawing(self.player).high)
        if slot is None and (rank, suit) in holding.gone:
            return self._reply([line("private_gone", rank=rank, suit=suit), *self._what_is_due()], "not_understood")
        if slot is None or not state.in_play(rank):
            return PrivateReply((line("private_not_yours", rank=rank, suit=suit),), "not_understood")
        lines = self._take_a_card(slot, (rank, suit))
        return self._reply([*lines, *[line("private_starting_again")] * is_starting_again], "heard")

    def answer(self, question: MyHand) -> PrivateReply:
        holding, rules = self.holding, self._rules
        if question.topic == "drawn":
            return PrivateReply((recalling.last_to_come(holding, self._position.log, self._drawn),))
        if question.rank:
            return self._reply([recalling.where_is(holding, question.rank), *self._still_to_show(None)])
        if question.count:
            return self._reply(recalling.card_at(holding, question.count, rules), prompts=True)
        lines = [*recalling.in_order(holding, rules), *self._still_to_show(None), *self._books()]
        return self._reply(lines, prompts=True)

    def _reply(self, lines: Iterable[Line], sound: Sound | None = None, *, prompts: bool = False) -> PrivateReply:
        """In place of a place that isn't sure, or if it `prompts`, it asks to look again."""
        holding, lines = self.holding, list(lines)
        if holding.is_sure:
            return PrivateReply(tuple(lines), sound)
        sure, uncounted = (
            with_only_sure_places(lines, holding.sure_places),
            None if self.shown.is_muddled else holding.uncounted,
        )
        prompt = line("private_show_given", rank=uncounted.rank) if uncounted else line("private_muddled")
        return PrivateReply((*sure, *[prompt] * (prompts or sure != lines)), sound)

    def _take_a_card(self, slot: Slot, face: Face) -> list[Line]:
        (rank, suit), before = face, self.holding
        self.shown.faces[slot.key] = face
        self._refresh()
        was_fished = self._position.log.state.drawer == self.player and slot.key == self.holding.slots[-1].key
        if slot.source == "drawn" and before.unread == 1:
            self._note_the_draw(rank)
        card = self._drew(face) if was_fished else line("private_card", rank=rank, suit=suit)
        if slot.extra:
            card = line("private_extra", rank=rank, suit=suit, places=ordinals(self.holding.places_of(rank, suit)))
        if self.holding.unread:
            return [card, *self._still_to_show(rank if slot.rank else None)]
        if before.uncounted and not self._books():
            return [card, line("private_any_more", rank=rank)]
        is_the_deal = before.unread and not was_fished and len(before.slots) > 1
        summary = recalling.by_rank(self.holding, self._rules) if is_the_deal else []
        return [card, *summary, *self._luck(rank if was_fished else None, suit), *self._what_is_due()]

    def _see_a_fan(self, glimpse: Glimpse) -> PrivateReply:
        before, fan = self.holding, glimpse.fan
        if objection := fans.objection_to(glimpse, before):
            return PrivateReply(tuple(objection) if self.wants_a_card or not glimpse.is_live else ())
        is_as_it_was = before.is_sure and len(fan) == len(before.slots) and all(map(fans.fits, before.slots, fan))
        if is_as_it_was and glimpse.is_live and not before.unread:
            return PrivateReply()
        if not is_as_it_was:
            self._forget(len(fan))
        self.shown.faces |= {slot.key: face for slot, face in zip(self.holding.slots, fan, strict=False)}
        self._refresh()
        gained = Counter(rank for rank, _ in fan) - Counter(slot.rank or "" for slot in before.slots)
        drawn = None
        if before.unread == gained.total() == 1 and len(before.slots) > 1:
            known = {(slot.rank, slot.suit) for slot in before.slots}
            drawn = next(face for face in reversed(fan) if face[0] in gained and not (face[1] and face in known))
            self._note_the_draw(drawn[0])
        news = [self._drew(drawn), *self._luck(*drawn)] if drawn else [line("private_count", count=len(fan))]
        order = [] if drawn and is_as_it_was else recalling.in_order(self.holding, self._rules)
        return self._reply([*news, *order, *self._what_is_due()], "heard")

    def _drew(self, face: Face) -> Line:
        return line("private_drew", rank=face[0], suit=face[1] if self._rules.exact_cards else None)

    def _note_the_draw(self, rank: str) -> None:
        draws = (each for each in self._position.log.backwards() if isinstance(each.event, GoFish))
        if entry := next((each for each in draws if each.state.drawer == self.player), None):
            self._drawn.setdefault(entry.length, rank)

    def _forget(self, count: int = 0) -> None:
        self.shown = ShownCards(self._position.log.length, count=count)
        self._refresh()

    def _refresh(self) -> None:
        """A card whose draw was taken back has gone back too."""
        self.holding = Holding.at(self._position, self.player, self.shown)
        self.shown.faces = {key: face for key, face in self.shown.faces.items() if key in self.holding.keys}

    def _what_is_due(self) -> list[Line]:
        holding, state = self.holding, self._position.log.state
        ask = state.ask if state.ask and state.ask.target == self.player and state.ask.rank else None
        about = {"asker": ask.asker, "rank": ask.rank, "suit": ask.suit} if ask else {}
        if holding.unread and ask:
            return [line("private_asked", **about), line("private_to_show", count=holding.unread)]
        if holding.unread:
            is_fishing = (state.drawer == self.player or len(holding.slots) == 1) and holding.unread == 1
            return [line("private_show_drawn") if is_fishing else line("private_to_show", count=holding.unread)]
        if ask is None:
            return self._books()
        if ask.suit and any(holding.slots[at].suit is None for at in holding.places_of(ask.rank)):
            return [line("private_asked", **about), self._show_each(ask.rank)]
        if places := holding.places_of(ask.rank, ask.suit):
            return [line("private_wanted", count=len(places), places=ordinals(places), **about)]
        return [line("private_asked", **about), line("private_none", **about)]

    def _if_she_is_the_one(self) -> list[Line]:
        """She can't see who is being looked at."""
        ask = self._position.log.state.ask
        if not (ask and ask.rank) or ask.target or ask.asker == self.player or self.holding.unread:
            return []
        places = self.holding.places_of(ask.rank, ask.suit)
        return [line("private_if_asked", rank=ask.rank, count=len(places), places=ordinals(places))]

    def _luck(self, rank: str | None, suit: str | None) -> list[Line]:
        state = self._position.log.state
        ask = (
            state.exchange.ask if state.exchange and not state.exchange.lucky and state.drawer == self.player else None
        )
        is_lucky = rank and ask and ask.rank == rank and ask.suit in (None, suit)
        is_news = isinstance(self._position.log.event, GoFish) and state.rules.lucky_draw_asks_again
        return [line("private_lucky")] if is_lucky and is_news else []

    def _books(self) -> list[Line]:
        return recalling.books(self.holding, self._rules)

    def _still_to_show(self, doubled: str | None) -> list[Line]:
        """If a card was taken for one that was handed over, the one that it was taken for must be shown too."""
        if not (count := self.holding.unread):
            return []
        is_in_doubt = any(slot.source == "given" and slot.rank == doubled for slot in self.holding.slots)
        return [line("private_to_show", count=count), *([self._show_each(doubled)] if is_in_doubt else [])]

    def _show_each(self, rank: str | None) -> Line:
        return line("private_show_others", rank=rank, places=ordinals(self.holding.places_of(rank)))

    def _what_was_handed(self, entry: Log, before: Holding) -> list[Line]:
        """A correction replays the moves after it, but cards that it left alone stay where they are."""
        moved, holding = handover_in(entry), self.holding
        if moved is None or moved.taker != self.player or moved.rank is None or self._books():
            return []
        is_new = any(holding.slots[at] not in before.slots for at in holding.places_of(moved.rank))
        return [line("private_put_right", rank=moved.rank, count=moved.count_heard)] if is_new else []

    def _after_a_recount(self, before: Holding) -> PrivateReply:
        """A count moves no card, so if it is taken back the hand is only read out."""
        if self.holding.recounts < before.recounts and self.holding.unread < len(self.holding.slots):
            return self.answer(MyHand())
        count = self._position.log.state.hand_before_drawing(self.player).low
        return self._reply([line("private_show_again", count=count), *(() if count else self._what_is_due())])
