"""The pieces of files that notes embed, or link to by a symbol."""

from msgspec import Struct

from .findings import Severity
from .nodes import Link

MAX_EMBEDDED_LINES = 500


class Excerpt(Struct, frozen=True):
    ranges: tuple[range, ...]
    """Its line numbers. A symbol that is defined in several places has a range for each."""
    code: str
    """Empty for a plain link, which needs only the lines."""
    language: str

    @property
    def line_count(self) -> int:
        return sum(map(len, self.ranges))

    @property
    def fragment(self) -> str:
        """Its lines as a forge's address names them, which is as one range."""
        first, last = self.ranges[0][0], self.ranges[-1][-1]
        return f"L{first}" + (f"-L{last}" if last > first else "")


class Refusal(Struct, frozen=True):
    """Why the target of a link is not shown, as the parts of a finding."""

    rule: str
    message: str
    hint: str
    level: Severity = Severity.WARNING


def too_long(link: Link, count: int, hint: str, level: Severity = Severity.WARNING) -> Refusal:
    message = f"`{link.written_target}` has {count:,} lines, and an embed shows at most {MAX_EMBEDDED_LINES}"
    return Refusal("limit", message, hint, level)
