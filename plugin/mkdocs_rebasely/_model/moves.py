"""Where git saw the files go that a base still names by their old paths."""

from collections.abc import Mapping

from msgspec import Struct

from .patterns import Pattern

_ADVICE = "Git saw it move there, and `mkdocs-rebasely check --fix` follows it."


class Moves(Struct, frozen=True):
    globs: Mapping[str, str] = {}
    """What has taken the place of each glob that matches nothing now."""
    paths: Mapping[str, str] = {}
    """Where each missing file or folder is that a note links to."""

    def followed(self, pattern: Pattern) -> Pattern | None:
        """A pattern as it should read now, if its files have moved."""
        if not (glob := self.globs.get(pattern.glob)):
            return None
        # `src/` is written for `src/**`, and stays so.
        glob = glob.removesuffix("**") if pattern.text.endswith("/") else glob
        sign = "!" if pattern.is_exclusion else ""
        symbol = f"#{pattern.symbol}" if pattern.symbol else ""
        return Pattern(sign + glob + symbol, pattern.line)

    def hint(self, pattern: Pattern) -> str:
        return moved_hint(moved.text) if (moved := self.followed(pattern)) else ""


def moved_hint(replacement: str) -> str:
    return f"Did you mean `{replacement}`? {_ADVICE}"
