"""The state of play, pinned to the top of the terminal, with the table's talk scrolling under it."""

from collections.abc import Sequence

from rich.console import Console, Group
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from assistant.devices.device import Loudness, Output, Shown
from assistant.devices.terminal.display import Display
from assistant.game.rules import MAX_PLAYERS
from assistant.game.state import Span, State
from assistant.language.text import printable
from assistant.messages.steps import Step
from assistant.views.pictures import UNNAMED

HEIGHT = MAX_PLAYERS + 6
MIN_ROWS_BELOW = 5
METER_WIDTH = 20
QUIETEST_DB = -70


def fits(console: Console) -> bool:
    """NO_COLOR is taken to ask for no styling at all."""
    is_capable = (
        not console.no_color and console.is_terminal and not console.is_dumb_terminal and not console.legacy_windows
    )
    return is_capable and console.file.isatty() and console.height >= HEIGHT + MIN_ROWS_BELOW


class LiveView(Display):
    """A scroll region keeps the view still, and leaves the terminal's own line editing to whoever types."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._step: Step | None = None
        self._heard = ""
        self._bars: int | None = None
        self._size: tuple[int, int] | None = None

    def put_out(self, output: Output) -> None:
        if isinstance(output, Shown):
            self._show(output.heard, output.step, output.said)
        elif isinstance(output, Loudness):
            self._show_level(output.decibels)
        else:
            super().put_out(output)

    def _show(self, heard: str | None, step: Step, said: Sequence[str]) -> None:
        self._step, self._heard = step, printable(heard or self._heard)
        self._draw()
        if heard:
            self._console.print(Text(f"> {printable(heard)}", style="dim"))
        if said:
            self._console.print(Text(printable(" ".join(said)), style="bold"))

    def _show_level(self, level_db: float) -> None:
        bars = round(METER_WIDTH * min(1, max(0, 1 - level_db / QUIETEST_DB)))
        if bars != self._bars or self._size != self._console.size:
            self._bars = bars
            self._draw()

    def close(self) -> None:
        if self._size:
            self._write("\x1b7\x1b[r\x1b8")

    def _draw(self) -> None:
        if self._step is None:
            return
        if self._size != self._console.size:
            # Scrolling first keeps whatever was on the screen in the terminal's history.
            self._size, rows = self._console.size, self._console.height
            self._write(f"\x1b[r\x1b[{rows};1H" + "\n" * rows + f"\x1b[{HEIGHT + 1};{rows}r\x1b[{HEIGHT + 1};1H")
        with self._console.capture() as panel:
            self._console.print(self._panel(self._step))
        self._write("\x1b7\x1b[H" + panel.get().rstrip("\n") + "\x1b8")

    def _panel(self, step: Step) -> Panel:
        state = step.state
        seats = Table("", "Player", "Cards", "Score", "Laid down", box=None)
        for column in seats.columns:
            column.no_wrap = True
        for player in step.players:
            has_turn = bool(state and state.turn == player)
            cells = [_count(state.hand(player)), str(state.score[player]), _laid(state, player)] if state else []
            seats.add_row(">" * has_turn, *map(Text, (player, *cells)), style="bold" if has_turn else "")
        for _ in range(MAX_PLAYERS - len(step.players)):
            seats.add_row("")
        meter = "off" if self._bars is None else f"[{'#' * self._bars:{METER_WIDTH}}]"
        rows = [_headline(step), f"Heard: {self._heard}", f"Microphone: {meter}"]
        headline, *footer = (Text(row, no_wrap=True, overflow="ellipsis") for row in rows)
        headline.stylize("bold")
        return Panel(Group(headline, seats, *footer), title="Go Fish", height=HEIGHT)

    def _write(self, text: str) -> None:
        self._console.file.write(text)
        self._console.file.flush()


def _headline(step: Step) -> str:
    if step.lesson:
        return f"{step.lesson.title.capitalize()}: {step.lesson.step} of {step.lesson.steps}"
    if (state := step.state) is None:
        return "Sitting down"
    if step.is_score_in_doubt:
        return "Counting up"
    if state.over:
        return f"Game over. Won by {' and '.join(state.winners)}"
    return f"{state.turn}'s turn    {state.rules.stock_word.capitalize()}: {_count(state.stock)}"


def _laid(state: State, player: str) -> str:
    """Books that don't score are in brackets."""
    theirs = ((place, book.rank or UNNAMED) for place, book in enumerate(state.books) if book.player == player)
    return " ".join(f"({rank})" if place in state.unscored else rank for place, rank in theirs)


def _count(span: Span) -> str:
    return str(span.low) if span.exact is not None else f"{span.low} to {span.high}"
