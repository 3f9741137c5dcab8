"""What each page shows and says."""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.game.rules import MIN_PLAYERS
from assistant.language.labels import Labels
from assistant.messages.choices import Choice, Face
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Adjustment, Destination, GoTo, HouseRule, Preset, Setting, UseDevice
from assistant.messages.steps import Page
from assistant.referee.queries import rulebook
from assistant.seeing.decks.deck import Deck
from assistant.session import chosen_devices
from assistant.session.home.next_game import NextGame
from assistant.storage.home import NO_CAMERA, Settings
from assistant.views.menus.menu import VOICE_SETTINGS, way_out
from assistant.views.menus.sitting_down import PRESET_ICONS

# Each button's words, where it goes, and its icon.
_FOR_GROWN_UPS: tuple[tuple[str, Destination, str], ...] = (
    ("unfinished", "unfinished", "pause"),
    ("history", "history", "trophy"),
    ("decks", "decks", "fan"),
    ("phones", "phones", "phone"),
    ("house_rules", "rules", "list"),
    ("settings", "settings", "cog"),
)
# Each option, what it is when its switch is on and off, and its icon.
_SWITCHES: tuple[tuple[str, Setting, Setting, str], ...] = (
    ("irregularities", "penalties", "reminders", "flag"),
    ("lucky_draw_asks_again", True, False, "lucky"),
    ("turn_passes_to", "asked", "left", "turns"),
    ("redraw_full_hand", True, False, "fan"),
    ("ends_on_empty_hand", True, False, "give"),
    ("ends_on_empty_stock", True, False, "stock"),
    ("jokers", True, False, "joker"),
    ("exact_cards", True, False, "clubs"),
)
LARGEST_HAND_OFFERED = 10


class Contents(NamedTuple):
    page: Page
    offers: Sequence[Choice]
    lines: Sequence[Line]


def home(labels: Labels, *, can_go_back: bool) -> Contents:
    games = [
        labels.choice(f"practise_{name}", GoTo(topic="practice", text=name), icon=PRESET_ICONS[name])
        for name in ("pairs", "classic")
    ]
    offers = [
        labels.choice("lessons", GoTo(topic="lessons"), icon="map"),
        labels.group("practise", games, icon="turtle"),
        labels.choice("real_game", GoTo(topic="game"), icon="people"),
        labels.choice("coached", GoTo(topic="coached"), icon="bulb"),
    ]
    if can_go_back:
        offers.append(labels.choice("back", GoTo(topic="back"), icon="play", is_lit=True))
    offers += [labels.choice(key, GoTo(topic=to), icon=icon, place="small") for key, to, icon in _FOR_GROWN_UPS]
    lines = [line("home_back"), line("home_opens")] if can_go_back else [line("home_opens")]
    return Contents(Page("home", labels.title("home")), [*offers, way_out(labels)], lines)


def decks(labels: Labels, known: Sequence[Deck], chosen: str | None) -> Contents:
    usable = [each for each in known if len(each.names) > 1]
    offers = [
        labels.choice("ordinary_deck", GoTo(topic="deck"), icon="fan", is_on=chosen is None),
        *(
            Choice(each.name, GoTo(topic="deck", text=each.name), cards=(Face(each.name),), is_on=each.name == chosen)
            for each in usable
        ),
        labels.choice("new_deck", GoTo(topic="new_deck"), icon="camera"),
    ]
    page = Page("decks", labels.title("decks"), photos=tuple((each.name, each.pictures[0].jpeg) for each in usable))
    names = tuple(each.name for each in usable)
    return Contents(
        page,
        offers,
        [line("decks_known", names=names, text=names[0]) if names else line("decks_none"), line("decks_how")],
    )


def phones(labels: Labels, invitation: Sequence[Line], way_in: tuple[str, str] | None) -> Contents:
    """`way_in` is the address and the code, unless no port could be opened."""
    page = Page("phones", labels.title("phones"))
    if way_in:
        address, code = way_in
        notes = labels.words("page_phones_how", text=address), labels.words("page_phones_code", text=code)
        page = Page(page.name, page.title, (*notes, labels.words("phones_warning")), f"http://{address}/#{code}")
    return Contents(page, [labels.choice("done", GoTo(topic="home"), icon="tick")], invitation)


def rules(labels: Labels, game: NextGame) -> Contents:
    now, players = game.rules, max(MIN_PLAYERS, len(game.table.players))
    preset = game.table.preset or next(
        (
            name
            for name, each in game.choices.presets.items()
            if each.stock_word == now.stock_word and each.book_size == now.book_size
        ),
        None,
    )
    offers = [
        Choice(name.capitalize(), Preset(name), icon=icon, is_on=name == preset) for name, icon in PRESET_ICONS.items()
    ]
    sizes = labels.counts(
        HouseRule(option="hand_size"), range(1, min(LARGEST_HAND_OFFERED, now.largest_hand(players)) + 1)
    )
    offers.append(labels.group("hand_size_is", sizes, count=now.cards_dealt(players)))
    for option, on, off, icon in _SWITCHES:
        is_on = getattr(now, option) == on
        offers.append(
            labels.choice(
                f"rule_{option}", HouseRule(option=option, setting=off if is_on else on), icon=icon, is_on=is_on
            )
        )
    offers.append(labels.choice("no_house_rules", HouseRule(option="none"), icon="undo", place="small"))
    return Contents(
        Page("rules", labels.title("rules")), offers, [*rulebook.all_rules(now, players), line("rules_how")]
    )


def settings(labels: Labels, now: Settings, *, has_a_camera: bool) -> Contents:
    switches: dict[Meaning, bool] = {
        Adjustment.KEEP_SCORE: now.detail == "score",
        Adjustment.VOICE_OFF: not now.own_voice,
        Adjustment.VOICE_ON: now.own_voice,
    }
    offers = [labels.plain(each, is_on=switches.get(each)) for each in VOICE_SETTINGS]
    flick = UseDevice("camera", topic="off" if has_a_camera else "on")
    offers.append(labels.choice("watch_the_table", flick, icon="camera", is_on=has_a_camera))
    for setting, icon in zip(chosen_devices.SETTINGS, ("microphone", "loud", "camera"), strict=True):
        usual, chosen = NO_CAMERA if setting == "camera" else "", getattr(now, setting)
        devices = [
            labels.choice(f"usual_{setting}", UseDevice(setting, usual), icon=icon, is_on=chosen in ("", usual)),
            *(
                Choice(name, UseDevice(setting, name), icon=icon, is_on=name == chosen)
                for name in chosen_devices.names_for(setting)
            ),
        ]
        offers.append(labels.group(setting, devices, icon=icon, place="small"))
    voice = labels.words("page_settings_now", text=str(now.words_per_minute), volume=f"{now.volume:.0%}")
    page = Page("settings", labels.title("settings"), (f"{voice} {labels.words(f'page_settings_{now.detail}')}",))
    return Contents(page, offers, [line("settings_how")])
