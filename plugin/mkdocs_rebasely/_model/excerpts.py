"""The pieces of files that notes embed, or link to by a symbol."""

from msgspec import Struct

from .findings import Severity
from .nodes import Link

MAX_EMBEDDED_LINES = 500


class Excerpt(Struct, frozen=True):
    first_line: int
    last_line: int
    code: str
    """Empty for a plain link, which needs only the lines."""
    language: str

    @property
    def fragment(self) -> str:
        """Its lines as a forge's address names them."""
        return f"L{self.first_line}" + (f"-L{self.last_line}" if self.last_line > self.first_line else "")


class Refusal(Struct, frozen=True):
    """Why the target of a link is not shown, as the parts of a finding."""

    rule: str
    message: str
    hint: str
    level: Severity = Severity.WARNING


def too_long(link: Link, count: int, hint: str, level: Severity = Severity.WARNING) -> Refusal:
    message = f"`{link.written_target}` has {count:,} lines, and an embed shows at most {MAX_EMBEDDED_LINES}"
    return Refusal("limit", message, hint, level)
