"""The symbols that notes name, and that can't be found."""

from msgspec import Struct

from .suggestions import Vocabulary


class MissingSymbol(Struct, frozen=True):
    path: str
    """The file, or a pattern for several."""
    name: str
    known: tuple[str, ...] = ()
    """The symbols that are there."""
    problem: str = ""
    """Why the file's symbols could not all be read. It completes "it ...", as in "is not text"."""

    @property
    def message(self) -> str:
        if self.problem:
            return f"`{self.name}` can't be looked up in {self.path}: it {self.problem}"
        return f"{self.path} has no symbol `{self.name}`"

    def hint(self, advice: str) -> str:
        """The name that was probably meant, or else the advice."""
        # A member is often written without its owner.
        members = [name for name in self.known if name.endswith(f".{self.name}")]
        if len(members) == 1:
            return f"Did you mean `{members[0]}`?"
        return Vocabulary(self.known).hint(self.name, advice)
