"""Names places in a hand, and never one that isn't sure."""

from collections.abc import Iterable

from assistant.messages.lines import Line, line

# These have a wording without their places. Any other is about nothing else.
_WORTH_SAYING_ANYWAY = {
    *("private_again", "private_book", "private_extra", "private_hand_over", "private_has_them", "private_if_asked"),
    *("private_if_kept", "private_kept_back", "private_left_over", "private_wanted", "private_where"),
}


def ordinals(places: Iterable[int]) -> tuple[Line, ...]:
    return tuple(line("private_place", nth=place + 1) for place in places)


def furthest_place(said: Line) -> int:
    """Counted from one, and zero if it names none."""
    places = said.about.get("places")
    nths = [each.about["nth"] for each in places if isinstance(each, Line)] if isinstance(places, tuple) else []
    return max((nth for nth in nths if isinstance(nth, int)), default=0)


def with_only_sure_places(lines: Iterable[Line], sure_places: int) -> list[Line]:
    return [
        said if furthest_place(said) <= sure_places else Line(f"unplaced_{said.key}", said.about)
        for said in lines
        if furthest_place(said) <= sure_places or said.key in _WORTH_SAYING_ANYWAY
    ]
