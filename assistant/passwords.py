"""Keeps the password in a camera's address out of whatever is stored or shown."""

import re
from urllib.parse import quote

HIDDEN = "***"
# People type a password as it is, with any @, / or space in it. Some cameras take it as a parameter instead.
_PASSWORD = re.compile(
    r"""(?: \w:/+ [^\s:/]{0,200} : (?P<in_an_address> [^\n]{1,300}) @
          | (?<![^\s'"=]) [^\s:/\\'"=]{1,200} : (?P<with_no_scheme> [^\s/\\]\S{0,300}) @ (?=[\w\[])
          | [?&;/_] (?:[a-z]{0,12}(?:pass|passwd|password|pwd|pas|token|secret|key)|pw|auth)
            = (?P<as_a_parameter> [^\s&'"]+)
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def without_passwords(text: str) -> str:
    def hidden(found: re.Match[str]) -> str:
        start, end = found.span(found.lastgroup or 0)
        return text[found.start() : start] + HIDDEN + text[end : found.end()]

    return _PASSWORD.sub(hidden, text)


def with_password(address: str, password: str) -> str:
    """Fills the first place that `without_passwords` left."""
    return address.replace(HIDDEN, quote(password, safe=""), 1)
