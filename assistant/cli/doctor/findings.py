"""What a check finds."""

from dataclasses import dataclass

from assistant.errors import GofishError


@dataclass(frozen=True)
class Finding:
    check: str
    what: str
    # Only a problem has one.
    fix: str = ""

    @classmethod
    def of_error(cls, check: str, error: GofishError | str) -> "Finding":
        """An error's first sentence is its cause."""
        what, _, fix = str(error).partition(". ")
        return cls(check, f"{what.rstrip('.')}.", fix or "Put that right, and run gofish doctor again.")

    @property
    def words(self) -> str:
        return f"{self.what} {self.fix}".strip()

    @property
    def printed(self) -> str:
        return f"{self.check.capitalize()}: {'problem' if self.fix else 'fine'}. {self.words}"
