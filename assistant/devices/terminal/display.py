"""What is printed: JSON for programs, or the table's talk for people."""

import json

from assistant.devices.device import Aside, Device, Output, Shown
from assistant.language.text import printable
from assistant.views.report import step_report
from assistant.warning import warn


class Display(Device):
    """A line at a time, which suits a pipe, a file and a screen reader."""

    def put_out(self, output: Output) -> None:
        if isinstance(output, Shown):
            if output.heard:
                print(f"> {printable(output.heard)}")
            print(printable(" ".join(output.said)), end="\n" if output.said else "", flush=True)
        elif isinstance(output, Aside):
            print(printable(output.words), flush=True)


class JsonDisplay(Display):
    def put_out(self, output: Output) -> None:
        if isinstance(output, Shown):
            error = {"error": output.error} if output.error else {}
            print(json.dumps(step_report(output.heard, output.step, output.said) | error), flush=True)
        elif isinstance(output, Aside):
            warn(output.words, aloud=False)
