"""Reads out the rules in force."""

from assistant.game.rules import RANKS, Rules
from assistant.messages.lines import Line, line

_HOUSE_RULES = (
    *("turn_passes_to", "ends_on_empty_hand", "ends_on_empty_stock", "redraw_full_hand"),
    *("ranks", "pictures", "six_players", "jokers", "exact_cards"),
    *("redraw_cards", "catch_asks_again", "first_out_wins", "cards_in_a_rank"),
)


def all_rules(rules: Rules, players: int) -> list[Line]:
    basics = [option_line(rules, "hand_size", players), line("rules_book", count=rules.book_size)]
    basics += [line("rules_cut")] if rules.cut else []
    basics.append(option_line(rules, "lucky_draw_asks_again", players))
    basics += [line("rules_drawn_book_asks_again")] if rules.drawn_book_asks_again else []
    changed = [option for option in _HOUSE_RULES if getattr(rules, option) != Rules.model_fields[option].default]
    lines = [*basics, *(option_line(rules, option, players) for option in (*changed, "irregularities"))]
    return [each for at, each in enumerate(lines) if each not in lines[:at]]


def option_line(rules: Rules, option: str, players: int) -> Line:
    setting = getattr(rules, option)
    match option:
        case "hand_size":
            return line("rules_deal", count=rules.cards_dealt(players))
        case "redraw_cards" | "redraw_full_hand" if rules.redraw_cards:
            return line("rules_redraw_cards", count=rules.redraw_cards)
        case "redraw_cards":
            return option_line(rules, "redraw_full_hand", players)
        case "book_size":
            return line("rules_book", count=setting)
        case "cards_in_a_rank":
            return line("rules_cards_in_a_rank", count=setting)
        case "lucky_draw_asks_again" | "drawn_book_asks_again" if not (setting or rules.catch_asks_again):
            return line("rules_not_catch_asks_again")
        case "ranks" | "pictures":
            return _deck_line(rules)
        case "irregularities" | "turn_passes_to":
            return line(f"rules_{setting}")
        case "ends_on_empty_hand" | "ends_on_empty_stock" if not setting:
            return line("rules_play_to_the_end")
        case _:
            return line(f"rules_{option}" if setting else f"rules_not_{option}")


def _deck_line(rules: Rules) -> Line:
    first, last = rules.ranks[0], rules.ranks[-1]
    if rules.pictures:
        return line("rules_pictures", all_ranks=rules.deck[: len(rules.pictures)])
    if rules.ranks == RANKS:
        return line("rules_full_deck")
    if len(rules.ranks) > 2 and rules.ranks == RANKS[RANKS.index(first) : RANKS.index(last) + 1]:
        return line("rules_run_of_ranks", rank=first, last_rank=last)
    if len(left_out := tuple(rank for rank in RANKS if rank not in rules.ranks)) < len(rules.ranks):
        return line("rules_all_but_ranks", all_ranks=left_out)
    return line("rules_ranks", all_ranks=rules.ranks)
